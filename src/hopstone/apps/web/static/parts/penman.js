// Reads and indents the PENMAN that the server writes, which is always well formed.

/** A node is `{variable, concept, branches}`. A branch is a role and either a node or a string. */
export function parse(text) {
  const tokens = text.replace(/^\s*#.*$/gm, "").match(/"(?:[^"\\]|\\.)*"|[()/]|[^\s"()/]+/g);
  let at = 0;

  function node() {
    const [variable, concept] = [tokens[at + 1], tokens[at + 2] === "/" ? tokens[at + 3] : ""];
    const branches = [];
    at += concept ? 4 : 2;
    while (at < tokens.length && tokens[at] !== ")") {
      const role = tokens[at++];
      branches.push([role, tokens[at] === "(" ? node() : tokens[at++]]);
    }
    at += 1;
    return { variable, concept, branches };
  }

  return node();
}

export function format({ variable, concept, branches }, depth = 1) {
  const isFlat = branches.every(([, target]) => typeof target === "string");
  const gap = isFlat ? " " : `\n${"   ".repeat(depth)}`;
  const written = branches.map(
    ([role, target]) => `${gap}${role} ${typeof target === "string" ? target : format(target, depth + 1)}`,
  );
  return `(${variable} / ${concept}${written.join("")})`;
}
