# shellcheck shell=bash
# The part of install.sh that settles the panel, the camera and the language.

PANELS=(ssd1309 ssd1306 sh1106 ssd1309-spi ssd1306-spi sh1106-spi st7789 st7789-320 ili9341
    display-hat-mini pirate-audio waveshare-1.3 no-panel)
LANGUAGES=(en de fr es)
HAT_NAME=/proc/device-tree/hat/product
VIDEO_DEVICES=/sys/class/video4linux
WEBCAMS=/dev/v4l/by-id
LOCALE=/etc/default/locale

is_among() { printf '%s\n' "${@:2}" | grep -qxF -- "$1"; }

# check_choices BOARD CAMERA LANGUAGE, any of which may be ''. It comes before the long wait.
check_choices() {
    is_among "$1" '' none "${PANELS[@]}" || fail "--board takes one of: ${PANELS[*]}."
    is_among "$3" '' "${LANGUAGES[@]}" || fail "--language takes one of: ${LANGUAGES[*]}."
    [[ $2 =~ ^(|pi|phone|none|[0-9]{1,3}|/dev/.+|(https?|rtsp)://.+)$ ]] ||
        fail "--camera takes pi, phone, none, a webcam's number, a device or a stream's URL."
}

# ask QUESTION ANSWER...: prints the answer. Enter, or having no terminal, gives the first.
ask() {
    local answers=("${@:2}") answer='' number
    if [[ -t 0 ]]; then
        printf '\n%s\n' "$1" >&2
        for number in "${!answers[@]}"; do
            printf '%4d  %s\n' $((number + 1)) "${answers[number]}" >&2
        done
        while read -r -p "Its number or its name, or Enter for $2: " answer; do
            [[ ! $answer =~ ^[1-9][0-9]?$ ]] || answer=${answers[answer - 1]:-$answer}
            ! is_among "${answer,,}" '' "${answers[@]}" || break
        done
    fi
    answer=${answer:-$2}
    echo "${answer,,}"
}

# Only some HATs have the chip that gives their name.
find_board() {
    case $(tr -d '\0' 2>/dev/null <"$HAT_NAME") in
    *"Display HAT Mini"*) echo display-hat-mini ;;
    *"Pirate Audio"*) echo pirate-audio ;;
    *) ask "Which panel or HAT has the box?" "${PANELS[@]}" ;;
    esac
}

# A webcam goes by its lasting name, since its number can change at each start.
find_camera() {
    local webcams=("$WEBCAMS"/usb-*-video-index0)
    if grep -qsE '^(imx|ov)[0-9]' "$VIDEO_DEVICES"/v4l-subdev*/name; then
        echo pi
    elif [[ -e ${webcams[0]} ]]; then
        echo "${webcams[0]}"
    else
        ask "No camera is plugged in. Which will the box use?" pi phone none
    fi
}

# Raspberry Pi OS comes in English, so English is no sign of what its owner speaks.
find_language() {
    sed -nE 's/^LANG="?(de|fr|es)[_."].*/\1/p' "$LOCALE" 2>/dev/null | grep -m 1 . ||
        ask "Which language do the players speak?" "${LANGUAGES[@]}"
}
