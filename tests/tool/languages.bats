# A book's languages are those that it has files for.
# shellcheck disable=SC2016 # backquotes are Markdown

load helpers

add_japanese() {
    sed 's/^# .*/# こんにちは/' chapters/100-hello/zh.md >chapters/100-hello/ja.md
    printf '# 私の本\n\n## 1 はじめに\n' >chapters/book.ja.md
}

@test "a book in English alone has one edition, and no switch" {
    rm chapters/book.zh.md chapters/100-hello/zh.md
    make_passes
    [ ! -e book/live/zh ]
    [ ! -e book/live/assets/index-zh.js ]
    lacks "$(cat book/live/index.html book/live/en/hello.html)" 'class="language'
    make_passes translations
    make_passes new NAME=next
    [ "$(ls chapters/110-next)" = en.md ]
    make_passes
}

@test "a book with no English opens in its first language" {
    mv chapters/100-hello/en.md chapters/100-hello/zh.md
    rm chapters/book.en.md
    make_passes
    holds "$(cat book/live/index.html)" '<html lang="zh-Hans"'
    [ ! -e book/live/en ]
    make_passes new NAME=next
    make_passes
    holds "$(text next zh)" "kernel void scale"
}

@test "a third language is an edition, whose missing words are named and shown in English" {
    add_japanese
    printf '\xef\xbb\xbf# 訳\r\nname-ja＝日本語\r\ncontents = 目次 & "<b>"\r\n' >chapters/words.ja.ini
    make_passes
    says "chapters/words.ja.ini lacks"
    holds "$(cat build/words.ja.ini)" "outline=On this page"
    lacks "$(cat build/words.ja.ini)" $'\ncontents='
    page=$(cat book/live/ja/hello.html)
    holds "$page" '<html lang="ja"'
    holds "$page" '目次 &amp; &quot;&lt;b&gt;&quot;'
    holds "$page" "On this page"
    holds "$page" 'href="../zh/hello.html">中文</a>'
    holds "$(cat book/live/en/hello.html)" 'href="../ja/hello.html">日本語</a>'
    holds "$(text hello ja)" "kernel void"
    holds "$(cat book/live/assets/index-ja.js)" こんにちは
    cp build/words.ja.ini chapters/words.ja.ini
    printf 'contents=目次\nname-ja=日本語\n' >>chapters/words.ja.ini
    make_passes
    lacks "$output" lacks
}

@test "a misspelt word or placeholder is a mistake at its line" {
    add_japanese
    printf 'contnets=目次\nfigure=図 {{nmber}}\nclose\n' >chapters/words.ja.ini
    make_fails
    says 'chapters/words.ja.ini:1: unknown word "contnets"; did you mean "contents"?'
    says "chapters/words.ja.ini:2: {{nmber}} has no value here"
    says "chapters/words.ja.ini:3: expected a line like"
}

@test "a region or a script is part of a tag, and notes are no language" {
    cp chapters/100-hello/zh.md chapters/100-hello/zh-Hant.md
    cp chapters/100-hello/zh.md chapters/100-hello/pt-BR.md
    echo notes | tee chapters/100-hello/{faq,README,xx}.md >chapters/book.old.md
    make_passes
    [ "$(cd book/live && echo */hello.html)" = "en/hello.html pt-BR/hello.html zh-Hant/hello.html zh/hello.html" ]
    holds "$(cat book/live/pt-BR/index.html)" "My workbook"
    mv chapters/100-hello/pt-BR.md chapters/100-hello/pt_br.md
    make_fails
    says "pt_br.md:1: this file is not read; rename it to pt-BR.md"
}

@test "sync, stitch and translations follow every language" {
    add_japanese
    cp chapters/100-hello/en.md chapters/100-hello/de.md
    printf '\n```{.c file=extra.h}\nint extra;\n```\n' >>chapters/100-hello/en.md
    make_fails
    says "no twin in chapters/100-hello/ja.md"
    make_passes sync FROM=en
    make_passes tangle
    for language in de ja zh; do grep -q extra.h chapters/100-hello/$language.md; done
    sed -i 's/get_global_id(0)/get_global_id(0u)/' kernels/hello/*.cl
    make_passes stitch
    grep -q '(0u)' chapters/100-hello/en.md
    grep -q '(0u)' chapters/100-hello/de.md

    make_fails translations IN=ja
    says "IN=ja)"
    lacks "$output" de.md
    make_fails translations MARK=hello
    says "IN=de or IN=ja"
    make_passes translations MARK=all IN=ja
    make_passes translations IN=ja
    make_fails translations
    says "has no twin in de"
    make_fails sync FROM=fr
    says "FROM=en or FROM=de or FROM=ja or FROM=zh"
}
