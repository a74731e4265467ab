# What chapters/book.ini sets.

load helpers

dress() {
    mkdir chapters/look
    echo '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' | tee chapters/look/logo.svg >chapters/look/dots.svg
    echo 'body { background: url("dots.svg"); } /* url(no.png) */' >chapters/look/own.css
    cat >chapters/book.ini <<'EOF'
authors = The GPU <group>; 并行计算组
logo = look/logo.svg
color = #8a1538
styles = look/own.css
footer = Notes for *CS 101*. Start with [hello](100-hello/en.md).
footer[zh] = 课程讲义
repository = https://example.org/us/notes.git
EOF
}

@test "a book sets its authors, logo, colour, styles, footer and repository" {
    dress
    make_passes
    holds "$(cat book/live/index.html)" '<p class="authors">The GPU &lt;group&gt;, 并行计算组</p>'
    page=$(cat book/live/en/hello.html)
    holds "$page" '<img class="logo" src="../files/chapters/look/logo.svg"'
    holds "$page" 'href="../files/chapters/look/own.css"'
    holds "$page" 'Notes for <em>CS 101</em>. Start with <a href="../en/hello.html">'
    holds "$page" 'href="https://example.org/us/notes/blob/HEAD/chapters/100-hello/en.md"'
    holds "$(cat book/live/zh/hello.html)" '<p>课程讲义</p>'
    holds "$(cat book/live/assets/book.css)" '--blue: #8a1538'
    [ -f book/live/files/chapters/look/dots.svg ]
    echo 'repository = https://example.org/src/main/{{path}}' >chapters/book.ini
    make_passes
    holds "$(cat book/live/zh/hello.html)" '"https://example.org/src/main/chapters/100-hello/zh.md"'
    [ ! -e book/live/files/chapters ]
}

@test "a bad setting is a mistake at its line" {
    printf 'autors = x\nlogo = none.png\ncolour = red; }\nrepository = javascript:x\nfooter = [a](b.md)\nfooter[fr] = x\n' >chapters/book.ini
    make_fails
    says 'book.ini:1: unknown setting "autors"; did you mean "authors"?'
    says "book.ini:2: there is no file none.png"
    says "book.ini:3: found colour = red; }"
    says "book.ini:4: found repository"
    says "book.ini:5: broken link"
    says 'book.ini:6: the book has no pages in "fr"'
    dress
    echo '@import "https://example.org/font.css";' >>chapters/look/own.css
    make_fails
    says "own.css:2: https://example.org/font.css is no file of the book"
}
