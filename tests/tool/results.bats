#!/usr/bin/env bats
# Results in the page, recordings and the published edition.
# shellcheck disable=SC2016 # backquotes are Markdown
load helpers

# A lesson whose timings are given, not measured: slow is 8 ms, fast 2 ms, and close overlaps fast.
known_timings() {
    lesson <<'END'
if (getenv("LACKS")) lesson_skip("no pipes here");
check_that(true, "unreachable");
report_timing("slow", &(Timing){.samples = {7, 8, 9}, .count = 3}, 8e6, "GB/s", "n = %d", 5);
report_timing("fast", &(Timing){.samples = {1.8, 2, 2.2}, .count = 3}, 8e6, "GB/s", "n = 5");
report_timing("close", &(Timing){.samples = {1.9, 2.1, 2.3}, .count = 3}, 8e6, "GB/s", "n = 5");
report_value("count", 12345, "loads");
report_text("word", "<b>");
for (int x = 1; x <= 4; x++) report_value(report_name("line@%d", x), x * x, "ms");
report_span("queue", "copy", 0, 2); report_span("queue", "overlapping", 1, 4);
END
}

@test "values, ratios and verdicts reach sentences in each language" {
    known_timings
    echo 'A {{r.slow}}, {{r.fast.rate}}, {{r.slow.size}}, {{r.fast.spread}}, {{r.count}}, {{r.word}}, {{r.slow / r.fast}}, {{r.fast % r.slow}}, {{r.fast vs r.slow}}, {{r.slow vs r.fast}}, {{r.close vs r.fast}}.' | prose
    cp chapters/200-t/en.md chapters/200-t/zh.md
    make_passes
    holds "$(text)" 'A 8 ms, 4 GB/s, n = 5, ±5.0%, 12,345 loads, &lt;b&gt;, 4.0×, 25%, 4.0× faster, 4.0× slower, within noise.'
    holds "$(text t zh)" '提速到 4.0 倍, 耗时增至 4.0 倍, 不相上下'
}

@test "references and formulas work in table cells" {
    known_timings
    printf '| a | b |\n|---|---|\n| {{r.slow}} | $x$ |\n' | prose
    make_passes
    holds "$(html)" '>8 ms</span></td><td class="left"><math'
}

@test "only the passage that holds is shown" {
    known_timings
    prose <<'END'
> [!IF gpu and r.only-on-gpus > 1]
> Wrong {{r.only-on-gpus}}.

> [!ELSE IF r.fast faster r.slow and not r.close slower r.fast]
> Right one.

> [!ELSE]
> Wrong.

> [!IF r.slow / r.fast > 5]
> Wrong.

> [!ELSE IF ran r and r.count = 12345]
> Right two.
END
    make_passes
    holds "$(text)" 'Right one.'
    holds "$(text)" 'Right two.'
    lacks "$(text)" Wrong
}

@test "charts and tables are drawn from results" {
    known_timings
    printf '```{.chart show=rate}\nBars.\nr.slow | Slow\nr.fast | Fast\n```\n```{.table}\nr.slow | Slow\nr.fast | Fast\n```
```{.chart kind=lines}\nr.line | Line\n```\n```{.chart kind=timeline lanes="队列，多余"}\nr | Run\n```\n' | prose
    make_passes
    holds "$(text)" 'Slow1 GB/sFast4 GB/s'
    # The longest whisker, 8e6 bytes in 1.9 ms, fills 99.5% of the width.
    holds "$(html)" 'width="94.53%"'
    holds "$(html)" 'x2="99.50%"'
    holds "$(text)" 'Fastn = 52±5.0%44.0×'
    holds "$(html)" '<title>4: 16 ms</title>'
    holds "$(html)" 'y="20.0" width="41.00%" height="20"><title>copy: 2 ms</title>'
    holds "$(html)" 'y="42.0" width="61.50%" height="20"><title>overlapping: 3 ms</title>'
    holds "$(html)" '>队列</text>'
}

@test "a picture that a program wrote is on the page" {
    lesson <<<'picture_save("dot.png", &(Picture){3, 2, 1, (uint8_t[6]){0}});'
    sed -i '4a #include "picture.h"' chapters/200-t/en.md
    printf '```{.picture}\nr.dot | A dot\n```\n' | prose
    make_passes
    cmp "book/live/$(html | grep -o 'pictures/[0-9a-f]*\.png')" build/scratch/t/r/dot.png
}

@test "a photo is turned upright, for each Exif orientation" {
    lesson <<'END'
for (int i = 1; i <= 8; i++) {
    Picture photo = picture_load(report_name("%d.jpg", i), 3);
    picture_save(report_name("%d.png", i), &photo);
}
END
    sed -i '4a #include "picture.h"' chapters/200-t/en.md
    convert rose: -sampling-factor 1x1 plain.jpg
    for i in 1 2 3 4 5 6 7 8; do
        printf '\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0%b\0\0\0\0\0\0' "\\x0$i" >"$i.jpg"
        tail -c +3 plain.jpg >>"$i.jpg"
    done
    make_passes
    for i in 1 2 3 4 5 6 7 8; do
        convert "$i.jpg" -auto-orient +repage want.png
        compare -metric AE -fuzz 3% want.png "build/scratch/t/r/$i.png" null:
    done
}

@test "a value that a passed run did not report is a mistake" {
    known_timings
    echo '{{r.missing}}' | prose
    make_fails
    says 'chapters/200-t/en.md:22: the run "r" passed on'
    says 'reported no value "missing"; it reported '
    [ ! -e book/live/en/t.html ]
}

@test "a skip says why, and shows a labelled recording or that nothing was measured" {
    known_timings
    printf 'It took {{r.slow}}, yes {{r.slow}}.\n\nAgain {{r.slow}}.\n\n> [!IF r.slow > 1]\n> That is long.\n' | prose
    LACKS=1 make_passes
    says '1 passed, 1 skipped, 0 failed'
    holds "$(text)" 'no pipes here'
    holds "$(text)" 'It took not measured,'
    POCL_DEVICES=basic make_passes record AS=other
    LACKS=1 make_passes
    holds "$(text)" 'It took 8 ms† (recorded on basic'
    holds "$(text)" ', yes 8 ms†.'
    holds "$(text)" 'Again 8 ms† (recorded on basic'
    holds "$(text)" 'Recorded on basic'
    holds "$(text)" 'What follows describes a recording from basic'
    make_passes FORCE=1 ONLY=t
    lacks "$(text)" 'What follows'
}

@test "record with ONLY replaces one lesson, and each keeps its device" {
    lesson <<<'puts("hi");'
    make_passes record AS=mine
    POCL_DEVICES=basic make_passes record AS=mine ONLY=t REPLACE=1
    make_passes publish
    holds "$(text t en book)" 'Output on basic'
    holds "$(text hello en book)" 'Output on pthread'
    lesson <<<'return 1;'
    cp chapters/recorded/mine.json before.json
    make_fails record AS=mine ONLY=t REPLACE=1
    cmp before.json chapters/recorded/mine.json
}

@test "record needs a plain name" {
    make_fails record
    says 'make record AS='
    make_fails record AS=../x
    [ ! -e chapters/x.json ]
}

@test "publishing gives the same bytes from a clean tree in another place" {
    make_passes record AS=mine
    make_passes publish
    mkdir '../另 一个'
    cp -a Makefile chapters '../另 一个'
    TZ=Asia/Tokyo LC_ALL=C.UTF-8 make_passes -C '../另 一个' publish
    diff -r -x live book '../另 一个/book'
}

@test "a recording is marked as older after a change of code, but not of comments" {
    make_passes record AS=mine
    sed -i '10s|$| // squared|' chapters/100-hello/en.md
    make_passes publish
    lacks "$output" outdated
    sed -i 's/n = 1031/n = 1033/; $a Also {{check.new}}.' chapters/100-hello/en.md
    make_passes publish
    says 'hello: outdated recording'
    holds "$(text hello en book)" 'From an older version of this code'
}

@test "a newer or damaged recording is refused by name and left alone" {
    mkdir chapters/recorded
    echo '{"format": 2, "lessons": {}}' | tee before.json >chapters/recorded/gpu.json
    make_fails record AS=gpu
    says 'chapters/recorded/gpu.json is in format version 2'
    cmp before.json chapters/recorded/gpu.json
    echo '{"format": 1, "less' >chapters/recorded/gpu.json
    make_fails publish
    says 'this recording is damaged'
}

@test "of several damaged recordings, the first is the one named" {
    mkdir -p chapters/recorded
    { printf '[' && seq -s, 200000; } >chapters/recorded/a.json
    echo '[' >chapters/recorded/b.json
    make_fails publish
    says 'a.json' && lacks "$output" 'b.json'
}
