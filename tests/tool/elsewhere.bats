# Markdown that was written for a code host, Pandoc or another book builder.
# shellcheck disable=SC2016 # backquotes and dollars are Markdown

load helpers

@test "a formula may span lines that look like a list or a heading's rule" {
    printf '# T\n\n$$\na\n+ b\n=\n- c\n$$\n\n> [!NOTE]\n> So $$\n> x\n> ===\n> $$\n\n- $$p\n  * q$$\n- next\n' | chapter 200-t
    make_passes
    [ "$(html | grep -o '<math' | wc -l)" -eq 3 ]
    [ "$(html | grep -o '<li>' | wc -l)" -eq 2 ]
    holds "$(html)" 'a + b = - c</annotation>'
    lacks "$(html)" '$$'
}

@test "variables of a shell and initializers of C are text" {
    printf '# T\n\nAdd $HOME/bin:$PATH or $(CC)$(FLAGS), and {{1, 2}} or \\{{name}}.\n\nThe $n$th.\n' | chapter 200-t
    make_passes
    holds "$(html)" 'Add $HOME/bin:$PATH or $(CC)$(FLAGS), and {{1, 2}} or {{name}}.'
    holds "$(html)" '</math>th'
    echo '{{ name }}' | prose
    make_fails
    says 'write it as \{{ name }}'
}

@test "no footnote is lost, and one that is used twice has two ids" {
    printf '# T\n\nA[^a] and b[^A], not [^a-z].\n\n[^a]: Note.\n\n```\n[^c]: code\n```\n' | chapter 200-t
    make_passes
    holds "$(html)" 'id="mark.1"'
    holds "$(html)" 'id="mark.1.2"'
    printf '\n[^a]: Again.\n\n[^b]: Unused.\n\nSee[^d].\n' | prose
    make_fails
    says "en.md:11: the footnote [^a] is defined twice"
    says "en.md:13: the footnote [^b] is never used"
    says "en.md:15: the footnote [^d] is not defined"
}

@test "titles, tasks, addresses and ids are as on a code host" {
    chapter 200-t <<'EOF'
---
title: "From front matter"
---

## Name {#own-id .unnumbered}

[a](https://example.org "A <tip>"), ~~old~~, [here](#own-id), www.example.org and ftp://example.org/f.
见 https://example.org/a_b，然后继续。

- [x] done
- [ ] to do
EOF
    make_passes
    holds "$(html)" '>From front matter</h1>'
    holds "$(html)" '<h2 id="own-id" data-twins="zh:own-id">Name<'
    holds "$(html)" '<a href="https://example.org" title="A &lt;tip&gt;">a</a>, <del>old</del>, <a href="#own-id">'
    holds "$(html)" '<a href="http://www.example.org">www.example.org</a> and ftp://example.org/f.'
    holds "$(html)" '<a href="https://example.org/a_b">https://example.org/a_b</a>，然后'
    holds "$(html)" 'checked=""/>&#32;done'
    holds "$(html)" 'disabled=""/>&#32;to do'
}

@test "a picture can have a width, in Markdown or in HTML" {
    chapter 200-t <<'EOF'
# T

![First](a.png){width=40%}

<p align="center">
  <img src="a.png" alt="Second" width=300>
</p>

<figure><img src='a.png'/><figcaption>The *third*</figcaption></figure>

In a line: <img src="a.png" style="width: 2em">, and <img src="a.png" onerror="x()">.
EOF
    : >chapters/200-t/a.png
    make_passes
    holds "$(html)" 'style="width: 40%"><img src="../files/t/a.png" alt="First"/>'
    holds "$(html)" 'style="width: 300px"><img src="../files/t/a.png" alt="Second"/>'
    holds "$(text)" 'Figure 2-2&#32;Second'
    holds "$(html)" 'The <em>third</em>'
    holds "$(html)" 'style="width: 2em"'
    holds "$(html)" '&lt;img src=&quot;a.png&quot; onerror'
    printf '\n![x](a.png){widht=3}\n\n![x](a.png){width="1px;top:0"}\n\n<img src="gone.png">\n' | prose
    make_fails
    says 'did you mean "width"?'
    says "expected a width such as"
    says "missing figure gone.png"
}

@test "a listing that is only shown may have another tool's attributes, but no slip for ours" {
    printf '# T\n\n```c title="a.c" hl_lines="1"\none\n```\n\n```c {1,3}\ntwo\n```\n\n```{.python .input}\nthree\n```\n' | chapter 200-t
    make_passes
    holds "$(html)" '<figcaption>a.c</figcaption>'
    holds "$(text)" two
    holds "$(text)" three
    printf '\n```c flie=a.c\n```\n\n```{.c main.c}\n```\n\n```{.chrat kind=bars}\n```\n' | prose
    make_fails
    says 'unknown attribute "flie"; did you mean "file"?'
    says 'unknown attribute "main.c"'
    says 'unknown attribute "kind"'
}

@test "a block shows and tangles a file beside its chapter, or a part of it" {
    chapter 200-t <<'EOF'
# T

```{.c file=main.c include=own.c}
```

```{.c include=own.c part=body}
```

```{.c include=own.c lines=1}
```

```{.run #r}
main
```
EOF
    printf '#include <stdio.h>\r\nint main(void) {\r\n// ANCHOR: body\r\nputs("first");\r\n// ANCHOR_END: body\r\n}' >chapters/200-t/own.c
    make_passes
    [ "$(text | grep -c 'puts(')" -eq 2 ]
    [ "$(text | grep -c 'stdio.h')" -eq 2 ]
    [ "$(text | grep -c ANCHOR_END)" -eq 1 ]
    holds "$(html)" '<samp>first'
    echo '# 中' | chapter 200-t zh
    make_passes sync FROM=en
    sed -i s/first/second/ chapters/200-t/own.c
    make_passes
    holds "$(html t zh)" '<samp>second'

    sed -i s/second/third/ src/t/main.c
    make_fails stitch
    says "this block's code lies in chapters/200-t/own.c"
    rm src/t/main.c
    sed -i 's/puts(/puts(nothing /' chapters/200-t/own.c
    make_fails
    says "chapters/200-t/own.c:4:"
    printf '\n```{.c include=../../Makefile}\n```\n\n```{.c include=own.c lines=2-99}\n```\n\n```{.c include=own.c part=x}\n```\n' | prose
    make_fails
    says "names no file in chapters/"
    says "within the 6 lines"
    says 'no comments "ANCHOR: x"'
}
