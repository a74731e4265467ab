#!/usr/bin/env bats
# make new, stitch, sync, translations and doctor.
# shellcheck disable=SC2016 # backquotes are Markdown
load helpers

EN=chapters/200-t/en.md
ZH=chapters/200-t/zh.md

# is FILE FORMAT: the file holds exactly these bytes.
is() {
    # shellcheck disable=SC2059 # the text is a format
    diff <(cat -A "$1") <(printf -- "$2" | cat -A)
}

# refused TEXT: make stitch says this, and changes neither side.
refused() {
    local before
    before=$(find chapters src kernels -type f -exec cksum {} +)
    make_fails stitch
    says "$1"
    [ "$(find chapters src kernels -type f -exec cksum {} +)" = "$before" ]
}

@test "new adds a lesson that builds, with a chart, an exercise and current translations" {
    make_passes new NAME=缩放
    says 'Added chapters/110-缩放'
    make_passes
    says '2 passed'
    lacks "$output" warning
    holds "$(html 缩放 zh)" 'C 循环'
    make_passes translations
    cc -Ibuild/kit/runtime -o check src/缩放/negate.check.c build/obj/runtime.a -lOpenCL -lm
    ./check kernels/缩放/negate.solution.cl
    run ./check kernels/缩放/negate.starter.cl
    [ "$status" -eq 1 ]
    says 'x, n = 1'
}

@test "new takes a number and a language, and refuses a bad or taken name" {
    make_passes new NAME=250-mine FROM=zh
    rm chapters/250-mine/en.md
    make_passes tangle
    grep -q 'kernel void scale' kernels/mine/scale.cl
    make_fails new NAME=mine
    says 'chapters/250-mine is there already'
    for name in '../x' 'a b' 'a;touch x' index; do
        make_fails new NAME="$name"
        says 'is not a slug'
    done
    NAME=laptop make_fails new
    says 'name the lesson'
    [ "$(echo chapters/[0-9]*)" = 'chapters/100-hello chapters/250-mine' ]
}

@test "stitch keeps a BOM, line ends, spaces, permissions and links, in quotes and lists" {
    local start='\xef\xbb\xbf> 1. ~~~{.c file=a.c}  \r\n>    {  \r\n>      <<in>>\r\n'
    local middle='>    }\r\n>    ~~~\r\n\r\n- >```{.c #in}\r\n'
    # shellcheck disable=SC2059
    printf "$start$middle"'  >one;\r\n  >two; \r\n  >```' | chapter 200-t
    mv "$EN" kept.md && chmod 600 kept.md && ln -s ../../kept.md "$EN"
    make_passes tangle
    sed -i 's/  one;/    first;\n\n  \tsecond;/; s/^}/end;\n}/' src/t/a.c
    cp src/t/a.c edited.c
    make_passes stitch
    is kept.md "$start"'>    end;\r\n'"$middle"'  >   first;\r\n  >\r\n  > \tsecond;\r\n  >two; \r\n  >```'
    [ "$(stat -c %a kept.md)" = 600 ]
    [ -L "$EN" ]
    diff -B src/t/a.c edited.c
    make_passes tangle
}

@test "stitch changes a translated copy's code, and keeps its comments" {
    printf '```{.c file=a.c}\n// Add.\na = 1; // one\nb = 2;\n```\n```{.c file=b.c}\n```\n' | chapter 200-t
    printf '```{.c file=a.c}\n// 相加，\n// 两行。\na = 1; // 一\nb=2;\n```\n```{.c file=b.c}\nx;\n```\n' | chapter 200-t zh
    make_passes tangle
    sed -i 's|^a = 1;|c = 0; // new\na = 10;|' src/t/a.c
    printf 'y;  \r\n' >>src/t/b.c
    make_passes stitch
    is "$EN" '```{.c file=a.c}\n// Add.\nc = 0; // new\na = 10; // one\nb = 2;\n```\n```{.c file=b.c}\n```\n'
    is "$ZH" '```{.c file=a.c}\n// 相加，\n// 两行。\nc = 0; // new\na = 10; // 一\nb=2;\n```\n```{.c file=b.c}\nx;\ny;\n```\n'
}

@test "stitch refuses an edit with no single home, or one that would not come back" {
    printf '```{.c file=a.c}\na;\n  <<f>>\nb;\n```\n```{.c file=a.c}\nc;\n  <<f>>\n```\n```{.c #f}\nf;\n```\n' | chapter 200-t
    make_passes tangle
    cp src/t/a.c clean.c
    sed '/^b;/a between;' clean.c >src/t/a.c
    refused "src/t/a.c:5: this edit is ambiguous: it could belong at $EN:5 or at $EN:7"
    sed '3s/f;/g;/' clean.c >src/t/a.c
    refused "the block at $EN:10 is also tangled at src/t/a.c:3"
    sed 's/  f;/f;/' clean.c >src/t/a.c
    refused 'lacks the indent'
    sed 's/^a;/```/' clean.c >src/t/a.c
    refused 'would not come back'
    sed 's/^a;/\xc4\xda/' clean.c >src/t/a.c
    refused 'not UTF-8'
    sed 's/f;/g;/' clean.c >src/t/a.c
    make_passes stitch
    [ "$(tail -2 "$EN")" = $'g;\n```' ]
}

@test "stitch refuses an edit made on both sides, but not prose that moved" {
    echo '// mine' >>kernels/hello/square.cl
    sed -i 's/i < n)$/n > i)/' chapters/100-hello/en.md
    refused 'kernels/hello/square.cl:1: both this file and its blocks'
    sed -i 's/n > i)$/i < n)/; 2a More prose.\n' chapters/100-hello/en.md
    make_passes stitch
    grep -qx '// mine' chapters/100-hello/en.md
}

@test "a shared fragment stitched from one file reaches the others" {
    printf '```{.c file=a.c}\n<<u::f>>\n```\n' | chapter 200-t
    printf '```{.c #f file=b.c}\nold;\n```\n' | chapter 210-u
    make_passes tangle
    sed -i 's/old/new/' src/t/a.c
    make_passes stitch
    says 'Changed chapters/210-u/en.md'
    [ "$(tail -1 src/u/b.c)" = 'new;' ]
}

@test "sync carries code and a run's attributes in either direction, and keeps comments" {
    local en='```{.c file=m.c}\r\n// Set.\r\nx = %d; // one\r\n```\r\n```{.run #r%s}\r\nm\r\n```\r\n'
    # shellcheck disable=SC2059
    printf "$en" 1 '' | chapter 200-t
    printf '```{.c file=m.c}\n// 赋值。\nx = 2; // 一\n```\n```{.run #r timeout=5}\n```\n' | chapter 200-t zh
    make_fails sync
    says 'FROM=en or FROM=zh'
    make_passes sync FROM=zh
    # shellcheck disable=SC2059
    cmp "$EN" <(printf "$en" 2 ' timeout=5')
    sed -i 's/x = 2/y = 3/' "$EN"
    make_passes sync FROM=en
    is "$ZH" '```{.c file=m.c}\n// 赋值。\ny = 3; // 一\n```\n```{.run #r timeout=5}\n```\n'
}

@test "sync adds, renames and removes twins, in their sections" {
    chapter 200-t <<'END'
# T
```{.c file=a.c}
added;
```
## Two
```{.c file=a.c}
kept; // Kept.
```
> ```{.c #renamed}
> r;
> ```
> ```{.c #quoted}
> q;
> ```
## Three
## Four
```{.c #last}
z;
```
END
    local two='## 二\n```{.c file=a.c}\nkept; // 保留。\n```\n'
    # shellcheck disable=SC2059
    printf '# 题\n\n'"$two"'> ```{.c #old}\n> ```\n## 三\n\n```{.c #gone}\n```\n\n## 四' | chapter 200-t zh
    make_passes sync FROM=en
    is "$ZH" '# 题\n\n```{.c file=a.c}\n```\n\n'"$two"'> ```{.c #renamed}\n> ```\n>\n> ```{.c #quoted}\n> ```\n## 三\n\n## 四\n\n```{.c #last}\n```\n'
    make_passes tangle
}

@test "sync puts a new twin after the same paragraph, and a solution's inside its fold" {
    printf 'A.\n\n```{.c #a}\na;\n```\n\nB.\n\n> [!EXERCISE]\n> C.\n> > [!SOLUTION]\n> > ```{.c #s}\n> > s;\n> > ```\n' | chapter 200-t
    printf '甲。\n\n乙。\n\n> [!EXERCISE]\n> 丙。\n> > [!SOLUTION]\n> > 丁。\n\n戊。\n' | chapter 200-t zh
    make_passes sync FROM=en
    is "$ZH" '甲。\n\n```{.c #a}\n```\n\n乙。\n\n> [!EXERCISE]\n> 丙。\n> > [!SOLUTION]\n> > 丁。\n> >\n> > ```{.c #s}\n> > ```\n\n戊。\n'
}

@test "sync removes no code, and leaves a malformed chapter alone" {
    echo '# T' | chapter 200-t
    printf '```{.c #mine}\nx;\n```\n' | chapter 200-t zh
    make_fails sync FROM=en
    says 'zh.md:1: this block has no twin'
    is "$ZH" '```{.c #mine}\nx;\n```\n'
    printf '```{.c #mine}\ny;\n' | chapter 200-t
    make_fails sync FROM=en
    says 'never closed'
    is "$ZH" '```{.c #mine}\nx;\n```\n'
}

@test "translations lists what has not followed, until it is marked" {
    printf '# T\n\nOne.\n\n## B\n\nTwo words.\n\n## C\n' | chapter 200-t
    make_fails translations
    says "$EN:5: \"B\" has no twin in Chinese"
    printf '# 题\n\n一。\n\n## 乙\n\n二。\n\n## 丙\n' | chapter 200-t zh
    make_fails translations
    says 'never marked'
    make_passes translations MARK=t
    sed -i 's/Two words/Two\nwords/; s/$/\r/' "$EN"
    make_passes translations
    sed -i 's/One/Uno/; s/^## B/## New\n\n&/' "$EN"
    echo '三。' >>"$ZH"
    make_fails translations
    says "$EN:1: \"T\" has changed, but not its twin at $ZH:1 (MARK=t:t)"
    says "$EN:5: \"New\" has no twin"
    says "$ZH:9: \"丙\" has changed, but not its twin at $EN:12"
    says '3 sections need'
    make_passes translations MARK=t:丙
    make_fails translations
    says '2 sections need'
    make_passes translations MARK=all
    make_fails translations
    says '1 section needs'
    make_fails translations MARK=t:new
    says 'names no section that both languages have'
}

@test "a change of code needs no translation, and marking reruns nothing" {
    sed -i 's/^Each work-item/Every work-item/' chapters/100-hello/en.md
    make_passes translations MARK=hello
    make_passes
    [ -z "$(lessons_run)" ]
    sed -i 's/1031/1033/' chapters/100-hello/en.md
    make_passes translations
}

@test "doctor names the loader, each driver, the devices and the choice" {
    mkdir vendors
    cp /etc/OpenCL/vendors/pocl.icd vendors
    echo libgone.so >vendors/gone.icd
    OCL_ICD_VENDORS=$PWD/vendors POCL_DEVICES='pthread basic' make_passes doctor DEVICE=pthread
    [[ $output =~ Loader:\ /[^$'\n']*libOpenCL ]]
    says 'gone.icd: libgone.so, which offers no device'
    [[ $output =~ pocl.icd:[^$'\n']*with\ 2\ devices ]]
    [[ $output =~ Chosen:\ [01],\ pthread ]]
}

@test "doctor gives the install line for what is missing, and names a driver that crashes" {
    mkdir vendors
    echo 'book no-such-package no-such-package -' >chapters/100-hello/packages
    OCL_ICD_VENDORS=$PWD/vendors make_fails doctor
    says 'sudo apt-get install no-such-package'
    says 'sudo apt-get install pocl-opencl-icd'
    echo '__attribute__((constructor)) void f(void) { __builtin_trap(); }' | cc -shared -xc -o bad.so -
    echo "$PWD/bad.so" >vendors/bad.icd
    OCL_ICD_VENDORS=$PWD/vendors make_fails doctor
    says 'bad.so, a driver crashed'
}
