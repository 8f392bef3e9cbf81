(:~
 : What the JVM's main thread runs, as admin, once the server listens.
 :
 : BaseX's permissions are no sandbox: a user without rights may call fetch:text or csv:doc. So all functions but those
 : listed here are taken out of the table in which BaseX looks names up. No query can then reach them, however it spells
 : them; this one can, since it was parsed before. Calls into Java need the admin, whose password nobody keeps.
 :
 : The query lasts as long as the server, so it must take no lock on databases.
 :)
declare namespace Class = "java:java.lang.Class";
declare namespace Definition = "java:org.basex.query.func.FuncDefinition";
declare namespace Field = "java:java.lang.reflect.Field";
declare namespace Functions = "java:org.basex.query.func.Functions";
declare namespace List = "java:java.util.ArrayList";
declare namespace Runtime = "java:java.lang.Runtime";
declare namespace System = "java:java.lang.System";
declare namespace Table = "java:org.basex.util.hash.TokenObjMap";

(:~
 : None of these opens a file or a socket, or compiles a query. A star stands for a module that only computes.
 : parse-xml would follow entities and XInclude, which parse-xml-fragment does not.
 :)
declare variable $allowed := map {
  'fn': 'abs adjust-date-to-timezone adjust-dateTime-to-timezone adjust-time-to-timezone analyze-string apply avg
    base-uri boolean ceiling codepoint-equal codepoints-to-string compare concat contains contains-token count
    current-date current-dateTime current-time data dateTime day-from-date day-from-dateTime days-from-duration
    deep-equal default-collation default-language distinct-values document-uri element-with-id empty encode-for-uri
    ends-with error escape-html-uri exactly-one exists false filter floor fold-left fold-right for-each for-each-pair
    format-date format-dateTime format-integer format-number format-time function-arity function-name
    generate-id has-children head hours-from-dateTime hours-from-duration hours-from-time id idref implicit-timezone
    in-scope-prefixes index-of innermost insert-before iri-to-uri json-to-xml lang last local-name
    local-name-from-QName lower-case matches max min minutes-from-dateTime minutes-from-duration minutes-from-time
    month-from-date month-from-dateTime months-from-duration name namespace-uri namespace-uri-for-prefix
    namespace-uri-from-QName nilled node-name normalize-space normalize-unicode not number one-or-more outermost
    parse-ietf-date parse-json parse-xml-fragment path position prefix-from-QName QName
    random-number-generator remove replace resolve-QName resolve-uri reverse root round round-half-to-even
    seconds-from-dateTime seconds-from-duration seconds-from-time serialize sort starts-with static-base-uri string
    string-join string-length string-to-codepoints subsequence substring substring-after substring-before sum tail
    timezone-from-date timezone-from-dateTime timezone-from-time tokenize trace translate true unordered upper-case
    xml-to-json year-from-date year-from-dateTime years-from-duration zero-or-one',
  'array': '*', 'bin': '*', 'convert': '*', 'ft': '*', 'hash': '*', 'hof': '*', 'map': '*', 'math': '*', 'out': '*',
  'random': '*', 'strings': '*', 'util': '*',
  'csv': 'parse serialize',
  'db': 'exists list name node-id node-pre open open-id open-pre path',
  'json': 'parse serialize',
  'prof': 'current-ms current-ns gc sleep time void',
  'web': 'decode-url encode-url'
};

let $field := Class:getDeclaredField(Class:forName('org.basex.query.func.Functions'), 'CACHE')
let $names := map:merge(
  for $prefix in map:keys($allowed)
  return tokenize(map:get($allowed, $prefix)) ! map:entry($prefix || ':' || ., true())
)
return (
  Field:setAccessible($field, true()),
  (: A name's id in the table is its position among the definitions. :)
  let $table := (# db:wrapjava all #) { Field:get($field, $field) }
  for $definition at $id in List:toArray((# db:wrapjava all #) { Functions:DEFINITIONS() })
  let $name := substring-before(Definition:toString($definition), '(')
  where not(map:contains($names, $name) or map:contains($names, substring-before($name, ':') || ':*'))
  return prof:void(Table:remove($table, (# db:wrapjava all #) { Table:key($table, xs:int($id)) }))
),
Q{java:java.io.PrintStream}println(System:out(), 'Functions were restricted'),

(: Nothing is ever written to standard input, so the read returns just when Python ends, however that happens. :)
Q{java:java.io.InputStream}read(System:in()),
try { file:delete(System:getProperty('org.basex.path'), true()) } catch * { },
Runtime:halt(Runtime:getRuntime(), xs:int(0))
