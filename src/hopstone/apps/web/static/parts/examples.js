// Queries to start from. They name no one, so they suit any collection.

export const EXAMPLES = {
  "Births, with their sentences": `SELECT DISTINCT ?name ?born ?sentence WHERE {
  { ?fact rdf:subject ?person ; rdf:predicate ?property ; rdf:object ?object ; prov:wasDerivedFrom ?quote .
    VALUES ?property { wdt:P569 wdt:P19 } }
  UNION
  { GRAPH ?graph { ?birth hop:status "asserted" ; pblr:bear-02.child/owl:sameAs ?person ; hop:since ?object }
    ?graph prov:wasDerivedFrom ?quote }
  ?person schema:name ?name .
  ?quote mro:hasContent ?sentence .
  OPTIONAL { ?object schema:name ?place }
  BIND (COALESCE(?place, ?object) AS ?born)
}
ORDER BY ?name STR(?born)
LIMIT 200`,

  "The people most mentioned": `SELECT ?name (COUNT(?sentence) AS ?sentences) ?person WHERE {
  ?person hop:kind "person" ; schema:name ?name .
  ?sentence schema:mentions ?person .
}
GROUP BY ?person ?name
ORDER BY DESC(?sentences)
LIMIT 50`,

  Marriages: `SELECT DISTINCT ?name ?spouse WHERE {
  ?one wdt:P26|^wdt:P26 ?other ; schema:name ?name .
  ?other schema:name ?spouse .
  FILTER (?name <= ?spouse)
}
ORDER BY ?name
LIMIT 200`,

  "Who founded what": `SELECT ?founder ?founded (SAMPLE(?since) AS ?date) WHERE {
  { ?said rdf:subject ?body ; rdfs:label "founded by" ; rdf:object ?who }
  UNION
  { ?said rdf:subject ?who ; rdfs:label "founded" ; rdf:object ?body }
  UNION
  { ?said hop:status "asserted" ; pblr:found-01.agent/owl:sameAs ?who ; pblr:found-01.thing-set/owl:sameAs ?body }
  ?who schema:name ?founder .
  ?body schema:name ?founded .
  OPTIONAL { ?said hop:since ?since }
}
GROUP BY ?founder ?founded
LIMIT 200`,

  "Sums of money": `SELECT ?amount ?currency ?sentence WHERE {
  GRAPH ?graph {
    ?sum rdfs:label "monetary-quantity" ;
         dul:hasDataValue ?amount ;
         amr:unit/rdfs:label ?currency .
  }
  ?graph prov:wasDerivedFrom/mro:hasContent ?sentence .
}
ORDER BY DESC(?amount)
LIMIT 200`,

  "What the sources deny": `SELECT DISTINCT ?denied ?source ?sentence WHERE {
  { GRAPH ?graph { ?event hop:status "denied" ; rdfs:label ?denied }
    ?graph prov:wasDerivedFrom/mro:hasContent ?sentence }
  UNION
  { ?event hop:status "denied" ; rdfs:label ?denied ; prov:wasDerivedFrom/mro:hasContent ?sentence }
  OPTIONAL { ?event hop:source/schema:name ?source }
}
LIMIT 200`,

  "Hearsay, hopes and doubts": `SELECT ?status ?source ?name ?relation ?value ?sentence WHERE {
  ?claim hop:subject/schema:name ?name ; rdfs:label ?relation ; hop:object ?object ;
         hop:status ?status ; prov:wasDerivedFrom/mro:hasContent ?sentence .
  OPTIONAL { ?claim hop:source/schema:name ?source }
  OPTIONAL { ?object schema:name ?other }
  BIND (COALESCE(?other, ?object) AS ?value)
}
ORDER BY ?status ?name
LIMIT 200`,

  "The commonest kinds of fact": `SELECT ?relation (COUNT(*) AS ?facts) WHERE {
  ?fact rdf:predicate [] ; rdfs:label ?relation .
}
GROUP BY ?relation
ORDER BY DESC(?facts)
LIMIT 50`,
};
