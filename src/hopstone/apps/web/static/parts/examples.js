// Queries to start from. They name no one, so they suit any collection.

export const EXAMPLES = {
  "Births, with their sentences": `SELECT ?name ?born ?sentence WHERE {
  ?fact rdf:subject/schema:name ?name ;
        rdf:predicate wdt:P569 ;
        rdf:object ?born ;
        prov:wasDerivedFrom/mro:hasContent ?sentence .
}
ORDER BY STR(?born)
LIMIT 200`,

  "The people most mentioned": `SELECT ?name (COUNT(?mention) AS ?mentions) ?person WHERE {
  ?person hop:kind "person" ; schema:name ?name .
  ?mention owl:sameAs ?person .
}
GROUP BY ?person ?name
ORDER BY DESC(?mentions)
LIMIT 50`,

  Marriages: `SELECT DISTINCT ?name ?spouse WHERE {
  ?one wdt:P26 ?other ; schema:name ?name .
  ?other schema:name ?spouse .
  FILTER (?name < ?spouse)
}
ORDER BY ?name
LIMIT 200`,

  "Who founded what": `SELECT DISTINCT ?founder ?founded ?year WHERE {
  ?founding pblr:found-01.agent/owl:sameAs/schema:name ?founder ;
            pblr:found-01.thing-set/owl:sameAs/schema:name ?founded .
  OPTIONAL { ?founding vn.role:Time/amrb:year ?year }
}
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

  "What the sources deny": `SELECT DISTINCT ?denied ?sentence WHERE {
  GRAPH ?graph { ?event boxing:hasTruthValue boxing:False ; rdfs:label ?denied }
  ?graph prov:wasDerivedFrom/mro:hasContent ?sentence .
}
LIMIT 200`,

  "The commonest kinds of fact": `SELECT ?relation (COUNT(*) AS ?facts) WHERE {
  ?fact rdf:predicate [] ; rdfs:label ?relation .
}
GROUP BY ?relation
ORDER BY DESC(?facts)
LIMIT 50`,
};
