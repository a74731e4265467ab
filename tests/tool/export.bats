#!/usr/bin/env bats
# make epub, which needs only Pandoc. tests/export/ validates the files and reads the PDFs.
load helpers

sample() { cp -R "$ROOT/tests/tool/sample" chapters/200-t; }

# epub LANGUAGE [PATTERN]: the chapters of an EPUB, or its other files.
epub() { unzip -p "build/book.$1.epub" "EPUB/${2:-text/ch*}"; }

@test "each EPUB holds the results, charts, figures and formulas, with solutions at the back" {
    sample
    make_passes epub
    local book
    book=$(epub en)
    holds "$book" '1031 squares are correct'
    holds "$book" '<span class="keyword">kernel</span>'
    holds "$book" '&lt;/pre&gt;&lt;b&gt;*literal*&lt;/b&gt;'
    holds "$book" '<mfrac>'
    holds "$book" 'href="ch003.xhtml#hello..squares">the first chapter'
    lacks "${book%%id=\"answers\"*}" 'Multiply twice'
    holds "$book" 'Multiply twice'
    holds "$(epub en 'media/*')" '>1,031<'
    holds "$(epub en 'media/*')" 'Host side'
    holds "$(epub zh 'media/*')" '主机端'
    holds "$(epub zh content.opf)" '<dc:language>zh-Hans<'
}

@test "RESULTS chooses one device, whose passages alone are shown, and needs no driver" {
    sample
    make_passes record AS=mine
    sed 's/"kind": "cpu"/"kind": "gpu"/; s/"name": "\(pthread\|cpu\)[^"]*"/"name": "Big <GPU>"/' \
        chapters/recorded/mine.json >chapters/recorded/other.json
    export OCL_ICD_VENDORS=$PWD/none
    make_passes epub
    holds "$(epub en)" 'A passage for GPUs'
    lacks "$(epub en)" 'other devices'
    holds "$(epub en text/title_page.xhtml)" 'With results from Big &lt;GPU&gt;'
    make_passes epub RESULTS=mine ONLY=t
    holds "$(epub en)" 'other devices'
    lacks "$(epub en)" 'Big &lt;GPU'
    lacks "$(epub en)" 'squares are correct'
    holds "$(epub en)" '<span>the first chapter</span>'
}

@test "an export that cannot be made says why" {
    make_fails epub RESULTS=gpu
    says 'RESULTS=gpu names no recording. The choices are: live'
    chapter 200-t <<<$'# T\n\n{{hello::squares.none}}'
    make_fails epub
    says 'chapters/200-t/en.md:3:'
    run env PATH="$PWD/none" "$CLBOOK_UNDER_TEST" pdf
    says 'this needs pandoc, which "make setup pdf" installs'
}

@test "an export follows the book's languages, and carries its look" {
    sample
    rm chapters/book.zh.md chapters/*/zh.md
    printf '# Mein Buch\n' >chapters/book.de.md
    cp chapters/200-t/*.svg chapters/logo.svg
    echo 'h1 { background: url(logo.svg); }' >chapters/own.css
    printf '%s\n' 'authors = Group A; Group B' logo=logo.svg colour=#8a1538 styles=own.css \
        'footer = For *CS 101*' repository=https://example.org/notes >chapters/book.ini
    printf '\n![Half](../logo.svg){width=50%%}\n\n- [x] done\n' | prose
    make_passes epub
    [ "$(echo build/*.epub)" = "build/book.de.epub build/book.en.epub" ]
    holds "$(epub de content.opf)" '>Group B</dc:creator>'
    holds "$(epub de 'styles/*')" '#8a1538'
    holds "$(epub de 'styles/*')" 'url(data:image/svg+xml;base64,'
    for part in 'class="logo"' 'For <em>CS 101</em>' example.org/notes/blob/HEAD/ 'width: 50%' '☑ done'; do
        holds "$(epub en)" "$part"
    done
}
