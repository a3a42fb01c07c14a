<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{% macro run(text, format="") %}<w:r>{% if format %}<w:rPr><w:{{ format }}/></w:rPr>{% endif %}<w:t xml:space="preserve">{{ text }}</w:t></w:r>{% endmacro %}
{% macro styled(text, style) %}<w:p><w:pPr><w:pStyle w:val="{{ style }}"/></w:pPr>{{ run(text) }}</w:p>{% endmacro %}
{% macro paragraph(line) %}
<w:p>{% if line.lead %}{{ run(line.lead ~ ": ", "b") }}{% endif %}{{ run(line.text) }}
<w:r><w:rPr><w:rStyle w:val="FootnoteReference"/></w:rPr><w:footnoteReference w:id="{{ line.note }}"/></w:r>
{% if line.remark %}{{ run(" (" ~ line.remark ~ ")", "i") }}{% endif %}</w:p>
{% endmacro %}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
{{ styled(outline.title, "Title") }}
{% if outline.preamble %}<w:p>{{ run(outline.preamble) }}</w:p>{% endif %}
{% for section in outline.sections %}
{{ styled(section.heading, "Heading1") }}
{% for line in section.lines %}{{ paragraph(line) }}{% endfor %}
{% for accounts in section.disagreements %}
<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/></w:tblPr>
<w:tblGrid><w:gridCol w:w="4500"/><w:gridCol w:w="4500"/></w:tblGrid>
{% for pair in accounts | batch(2, false) %}
<w:tr>{% for line in pair %}<w:tc>{% if line %}{{ paragraph(line) }}{% else %}<w:p/>{% endif %}</w:tc>{% endfor %}</w:tr>
{% endfor %}
</w:tbl><w:p/>
{% endfor %}
{% else %}
<w:p>{{ run(wording.NOTHING_SAID) }}</w:p>
{% endfor %}
<w:p>{{ run(wording.CAVEAT, "i") }}</w:p>
</w:body></w:document>
