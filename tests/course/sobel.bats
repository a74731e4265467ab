#!/usr/bin/env bats
# The sobel lesson on a reader's own pictures. ImageMagick makes the inputs and reads the outputs.

bats_require_minimum_version 1.5.0

setup() {
    cd "$BATS_TEST_DIRNAME/../.." || return
    photo=chapters/340-sobel/coffee.jpg
    dir=$BATS_TEST_TMPDIR
    export CLBOOK_SCRATCH=$dir/out
    mkdir "$CLBOOK_SCRATCH"
    result=$CLBOOK_SCRATCH/sobel-edges.png
}

edges() {
    timeout 60 build/bin/sobel/edges "$@"
}

# Prints a picture's grey levels on one line, row after row.
levels() {
    convert "$1" -depth 8 gray:- | od -An -v -tu1 | xargs
}

# Writes a 5×3 picture: two columns of colour $1, then three of colour $2. The rest goes to convert.
step() {
    convert -size 2x3 "xc:$1" -size 3x3 "xc:$2" +append +repage "${@:3}"
}

# The step in file $1 must come out as two columns of level $2.
expect_step() {
    edges "$1"
    [ "$(levels "$result")" = "0 $2 $2 0 0 0 $2 $2 0 0 0 $2 $2 0 0" ]
}

# File $1 must be refused with a message that names it and holds $2, and nothing is written.
expect_refusal() {
    run -1 edges "$1"
    [[ $output == *"$1"*"$2"* ]]
    [ -z "$(ls "$CLBOOK_SCRATCH")" ]
}

@test "every kind of PNG gives twice the height of a step" {
    for kind in 0:8 0:16 2:8 2:16 3:8 4:8 6:8 6:16; do
        step 'gray(40)' 'gray(90)' -define "png:color-type=${kind%:*}" \
            -define "png:bit-depth=${kind#*:}" "$dir/in.png"
        expect_step "$dir/in.png" 100
    done
    step 'gray(40)' 'gray(90)' -interlace PNG "$dir/in.png"
    expect_step "$dir/in.png" 100
}

@test "red, green and blue each have their own weight" {
    step black 'rgb(100,0,0)' "PNG24:$dir/red.png"
    expect_step "$dir/red.png" 60
    step black 'rgb(0,100,0)' "PNG24:$dir/green.png"
    expect_step "$dir/green.png" 117
    step black 'rgb(0,0,100)' "PNG24:$dir/blue.png"
    expect_step "$dir/blue.png" 23
}

@test "a strong edge saturates at white" {
    step black white "$dir/in.png"
    expect_step "$dir/in.png" 255
}

@test "transparent pixels count as white, whatever colour they hide" {
    step 'rgba(255,0,0,0)' 'rgba(0,255,0,0)' "PNG32:$dir/hidden.png"
    expect_step "$dir/hidden.png" 0
    step 'rgba(0,0,0,0)' 'rgba(0,0,0,0.2)' "PNG32:$dir/faint.png"
    expect_step "$dir/faint.png" 102
}

@test "baseline, progressive, grey and CMYK JPEGs give the edges of the same pixels as a PNG" {
    convert "$photo" "$dir/baseline.jpg"
    convert "$photo" -interlace JPEG "$dir/progressive.jpg"
    convert "$photo" -colorspace Gray "$dir/grey.jpg"
    convert "$photo" -colorspace CMYK "$dir/cmyk.jpg"
    for jpeg in "$dir"/*.jpg; do
        convert "$jpeg" -colorspace sRGB "PNG24:$dir/same.png"
        edges "$dir/same.png"
        mv "$result" "$dir/want.png"
        edges "$jpeg"
        # Two JPEG decoders may differ by a few levels.
        convert "$result" "$dir/want.png" -compose difference -composite "$dir/difference.png"
        [ "$(convert "$dir/difference.png" -format '%[fx:maxima<0.05]' info:)" = 1 ]
        [ "$(convert "$result" -format '%[fx:maxima]' info:)" = 1 ]
    done
}

@test "odd sizes keep their shape" {
    for size in 1x1 1x37 37x1 17x15 257x131 4099x3; do
        convert "$photo" -resize "$size!" "$dir/in.png"
        run -0 edges "$dir/in.png"
        [[ $output == *"${size/x/×} pixels match the reference"* ]]
        [ "$(convert "$result" -format %wx%h info:)" = "$size" ]
    done
}

@test "a name may hold spaces and Chinese, and need not tell the format" {
    step 'gray(40)' 'gray(90)' "PNG:$dir/我的 照片.JPG"
    expect_step "$dir/我的 照片.JPG" 100
}

@test "a missing file and a folder are refused" {
    expect_refusal "$dir/missing.png" "No such file"
    expect_refusal "$dir" "Is a directory"
}

@test "empty files, text and other formats are refused" {
    : >"$dir/empty.png"
    echo hello >"$dir/text.jpg"
    convert "$photo" "$dir/photo.gif"
    for file in empty.png text.jpg photo.gif; do
        expect_refusal "$dir/$file" "not a PNG or JPEG"
    done
}

@test "a file that was cut short is refused" {
    convert "$photo" "$dir/whole.png"
    head -c 5000 "$dir/whole.png" >"$dir/cut.png"
    expect_refusal "$dir/cut.png" damaged
    head -c 5000 "$photo" >"$dir/cut.jpg"
    expect_refusal "$dir/cut.jpg" damaged
}

# Writes the start of a PNG whose width and height are the two bytes $1 and $2, as printf escapes.
# ImageMagick's own limits keep it from making pictures this large.
png_header() {
    printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0%b\0\0%b\x08\0\0\0\0\0\0\0\0' "$1" "$2"
    printf '\0\0\0\0IDAT\0\0\0\0'
}

@test "an oversized picture is refused from its header, with the limits" {
    png_header '\x40\x01' '\x00\x01' >"$dir/wide.png"
    expect_refusal "$dir/wide.png" "16385×1 is too large; the limits are 16384"
    png_header '\x23\x28' '\x23\x28' >"$dir/large.png"
    expect_refusal "$dir/large.png" "9000×9000 is too large"
}

@test "a picture wider than the device's images is refused, with the device's limit" {
    command -v oclgrind || skip "needs Oclgrind, whose images are small"
    convert -size 9000x1 xc:gray "$dir/wide.png"
    run -1 env -u CLBOOK_DEVICE timeout 60 oclgrind build/bin/sobel/edges "$dir/wide.png"
    [[ $output == *"9000×1 is too large; this device's limit is"* ]]
}

@test "no argument prints the usage" {
    run -1 edges
    [[ $output == "usage: edges PICTURE"* ]]
}
