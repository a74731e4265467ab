#!/usr/bin/env bats
# Blocks to files, and an author's mistakes.
# shellcheck disable=SC2016 # backquotes are Markdown
load helpers

body() { tail -n +2 "$1"; }

@test "fragments append, nest, keep their indent and cross chapters" {
    chapter 200-t <<'END'
```{.c file=a.c}
{
    <<外层>>
}
```
```{.c #外层}
one;

  <<u::inner>>
```
```{.c #外层}
three;
```
END
    printf '```{.c #inner}\ntwo;\n```\n' | chapter 210-u
    make_passes tangle
    [ "$(body src/t/a.c | grep -v '^ *// ')" = $'{\n    one;\n\n      two;\n    three;\n}' ]
    holds "$(head -1 src/t/a.c)" '"t"'
}

@test "every spelling of a tag means the same" {
    for tag in '{.c file=a.c}' 'c file=a.c' 'C {file="a.c"}' "{ .c  file='./a.c' }" '{.c　file=“a.c”}' '｛.c file＝a.c｝'; do
        printf '```%s\nx;\n```\n' "$tag" >>both.md
    done
    printf '~~~{.CL file=k.cl}\ny;\n~~~\n' >>both.md
    chapter 200-t <both.md
    make_passes tangle
    [ "$(body src/t/a.c | grep -c '^x;$')" = 6 ]
    [ "$(body kernels/t/k.cl)" = 'y;' ]
}

@test "tabs and shifts survive, a list's indent does not, and a shown fence is not tangled" {
    printf '1. Item\n\n   ```{.c #a file=a.c}\n   \t(a << 2) + (b >> 1)\n   ```\n
````markdown\n```{.c file=shown.c}\nno\n```\n````\n\n```{.c file=b.c}\n<<a>>\n```\n' | chapter 200-t
    make_passes tangle
    [ "$(body src/t/a.c)" = $'\t(a << 2) + (b >> 1)' ]
    [ "$(body src/t/b.c)" = "$(body src/t/a.c)" ]
    [ ! -e src/t/shown.c ]
}

@test "a BOM, CRLF, trailing spaces, front matter and backups give the same files and pages" {
    cp -a book/live src kernels "$BATS_TEST_TMPDIR"
    for file in chapters/100-hello/*.md; do
        cp "$file" "$file~"
        printf '\xef\xbb\xbf---\r\ntitle: x\r\n---\r\n%s' "$(sed 's/$/  \r/' "$file~")" >"$file"
    done
    touch chapters/100-hello/.en.md.swp chapters/.DS_Store
    make_passes
    [ -z "$(lessons_run)" ]
    diff -r book/live "$BATS_TEST_TMPDIR/live"
    diff -r src "$BATS_TEST_TMPDIR/src"
    diff -r kernels "$BATS_TEST_TMPDIR/kernels"
}

@test "a chapter that is not UTF-8 is named by line, with the cure" {
    printf '# T\n\n\xc4\xda\xba\xcb\n' | chapter 200-t zh
    make_fails
    says 'chapters/200-t/zh.md:3: this is not UTF-8 text; save the file as UTF-8'
}

@test "all mistakes are reported in one go, and nothing is written" {
    chapter 200-t <<'END'
```{.c #a file=good.c}
<<b>>
<<nmae>>
```
```{.c #b}
<<a>>
```
```{.c #name fiel=x.c}
```
```{.c file=../../x.c}
```
```{.c file=/x.c}
```
```{.run #r timeout=soon expect=crash}
godo
```
{{s.value}} [gone](../300-gone/en.md) ![lost](lost.svg) [here](#nowhere)

> [!NOET]

```c
never closed
END
    make_fails
    local at=chapters/200-t/en.md
    says "$at:3: unknown fragment \"nmae\"; did you mean \"name\"?"
    says "cycle: b -> a -> b"
    says "$at:8: unknown attribute \"fiel\"; did you mean \"file\"?"
    says "$at:10: file=../../x.c is refused"
    says "$at:12: file=/x.c is refused"
    says "$at:14: found timeout=soon"
    says "$at:14: found expect=crash; expected fail or compile-error"
    says "$at:15: unknown program \"godo\"; did you mean \"good\"?"
    says "$at:17: unknown run \"s\""
    says "$at:17: unknown chapter in a broken link, \"gone\""
    says "$at:17: missing figure lost.svg"
    says "$at:17: unknown anchor in a broken link, \"nowhere\""
    says "$at:19: unknown marker \"NOET\"; did you mean \"NOTE\"?"
    says "$at:21: this fence is never closed"
    [ ! -e src/t ]
    [ ! -e book/live/en/t.html ]
}

@test "a fence that runs into the next one is named" {
    printf '```{.c file=a.c}\nx;\n\nText.\n\n```{.c file=b.c}\ny;\n```\n' | chapter 200-t
    make_fails tangle
    says 'en.md:1: this fence is still open where line 6 starts another'
}

@test "either language may hold the code, and a copy shows its own comments" {
    printf '```{.c file=a.c}\n```\n```{.c file=b.c}\nb = 1; // one\n```\n' | chapter 200-t
    printf '```{.c file=a.c}\nfrom_zh;\n```\n```{.c file=b.c}\n// 一\nb=1;\n```\n' | chapter 200-t zh
    make_passes
    [ "$(body src/t/a.c)" = 'from_zh;' ]
    [ "$(body src/t/b.c)" = 'b = 1; // one' ]
    holds "$(text t en)" from_zh
    holds "$(text t zh)" '// 一'
}

@test "twins that differ, or a missing twin, name both places and the cure" {
    printf '```{.c file=a.c}\nx = 1;\n```\n```{.c #only}\n```\n' | chapter 200-t
    printf '\n```{.c file=a.c}\nx = 2;\n```\n' | chapter 200-t zh
    make_fails tangle
    says 'zh.md:2: this block differs from its twin at chapters/200-t/en.md:1'
    says 'en.md:4: this block has no twin in chapters/200-t/zh.md'
    says 'make sync'
}

@test "a file edited by hand is neither overwritten nor deleted" {
    echo '// mine' >>src/hello/main.c
    make_fails
    says 'src/hello/main.c:1: this file was edited by hand'
    rm -r chapters/100-hello
    make_fails
    says 'no chapter holds it any more'
    [ "$(tail -1 src/hello/main.c)" = '// mine' ]
}

@test "the files and pages of a removed chapter go away, and renumbering changes none" {
    cp -a src "$BATS_TEST_TMPDIR"
    mv chapters/100-hello chapters/150-hello
    make_passes
    [ -z "$(lessons_run)" ]
    diff -r src "$BATS_TEST_TMPDIR/src"
    rm -r chapters/150-hello
    make_passes
    [ ! -e src/hello ]
    [ ! -e kernels/hello ]
    [ ! -e book/live/en/hello.html ]
}

@test "input past a limit is refused by name" {
    head -c 9000000 /dev/zero | tr '\0' x | chapter 200-big
    {
        printf '```{.c file=a.c}\n<<f0>>\n```\n'
        for i in $(seq 0 59); do printf '```{.c #f%d}\n<<f%d>>\n<<f%d>>\n```\n' "$i" $((i + 1)) $((i + 1)); done
        printf '```{.c #f60}\n```\n'
    } | chapter 210-doubling
    {
        for i in $(seq 0 69); do printf '```{.c #f%d}\n<<f%d>>\n```\n' "$i" $((i + 1)); done
        printf '```{.c #f70}\n```\n'
    } | chapter 220-deep
    printf '>%.0s' $(seq 5000) | chapter 230-quotes
    make_fails tangle
    says '200-big/en.md:1: this chapter is over the limit of 8 MiB'
    says 'src/doubling/a.c would be over the limit of 16 MiB'
    says 'fragments are nested deeper than the limit of 64'
    says 'Markdown is nested deeper than the limit of 100'
}

@test "a misnamed folder and a repeated slug are mistakes, and an empty chapter is not" {
    : | chapter 200-empty
    make_passes
    echo '# A' | chapter 'my lesson'
    echo '# B' | chapter 300-hello
    make_fails
    says "chapters/my lesson:1: a chapter's folder is named NNN-slug"
    says 'chapters/100-hello has the same slug'
}
