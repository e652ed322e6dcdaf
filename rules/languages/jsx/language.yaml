# Markup, which JavaScript and TSX share. It has no files of its own.
extends: ecmascript

outline:
  - '(jsx_text) @inert'

operators:
  - id: dropped-child
    query: |
      (jsx_element (jsx_expression [(identifier) (member_expression) (call_expression) (subscript_expression)]) @site)
      (jsx_element (jsx_self_closing_element name: (_) @name (#match? @name "^[A-Z]") (#not-match? @name "Icon")) @site)
    with: "{ null }"
    hint: "a test that checks that `{site}` is rendered"
    examples:
      - {code: "a = <p>{b.name}</p>", becomes: ["a = <p>{ null }</p>"]}
      - {code: "a = <p><Price /></p>", becomes: ["a = <p>{ null }</p>"]}
      - {code: "a = <p><br /></p>"}

  - id: dropped-prop
    query: |
      (jsx_attribute (property_identifier) @prop
        (jsx_expression [(identifier) (member_expression) (call_expression) (subscript_expression)] @site))
    with: "undefined"
    hint: "a test that depends on `{prop}` being passed here"
    examples:
      - {code: "a = <p onClick={save} />", becomes: ["a = <p onClick={undefined} />"]}
      - {code: "a = <p hidden />"}

arid:
  - id: looks
    query: |
      ((jsx_attribute . (property_identifier) @prop) @arid
        (#match? @prop "^(class|className|style|sx|css|key|width|height|size|color|variant|title|alt|placeholder|label|aria-label|data-test\\w*)$"))
      ((jsx_self_closing_element name: (_) @tag) @arid (#any-of? @tag "path" "circle" "rect" "line" "polygon" "polyline"))
      (jsx_element (jsx_expression (string)) @arid)
    examples:
      - {code: "a = <p className={on ? 'a' : 'b'} />", spares: ["className={on ? 'a' : 'b'}"]}
      - {code: "a = <p href='/b' />"}
