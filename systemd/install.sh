#!/bin/bash
# Installs, upgrades or removes rinkside on Raspberry Pi OS.
set -euo pipefail
umask 022

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--build five|ten|full] [--dry-run] [--uninstall] [--root DIR]

Run it again to upgrade. Matches, settings and the pin map are always kept.

  --build NAME  the box that you wired; a first install takes "ten"
  --dry-run     print each step, and change nothing
  --uninstall   remove the program, its units and its I2C settings
  --root DIR    install under DIR, and leave the running system alone
END
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

build='' root='' dry_run=false action=install
while (($#)); do
    case $1 in
    --build=* | --root=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
    --build)
        [[ ${2-} =~ ^(five|ten|full)$ ]] || fail "--build takes five, ten or full."
        build=$2 && shift
        ;;
    --root)
        [[ -d ${2-} ]] || fail "--root takes a folder that exists."
        root=$(cd "$2" && pwd) && root=${root%/} && shift
        ;;
    --dry-run) dry_run=true ;;
    --uninstall) action=uninstall ;;
    -h | --help) usage && exit ;;
    *) fail "$1 is not an option. See --help." ;;
    esac
    shift
done

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
venv=$root/opt/rinkside
data=$root/var/lib/rinkside
unit_folder=$root/etc/systemd/system
launcher=$root/usr/local/bin/rinkside
sysusers=$root/etc/sysusers.d/rinkside.conf
modules=$root/etc/modules-load.d/rinkside.conf
boot_config=$root/boot/firmware/config.txt
[[ -f $boot_config ]] || boot_config=$root/boot/config.txt
units=(rinkside.service rinkside-power-off.path rinkside-power-off.service)
begin='# rinkside: begin' end='# rinkside: end'
reboot=false

run() {
    echo "+ $*"
    $dry_run || "$@"
}

# A step that acts on the running system rather than on files.
live() {
    if [[ -n $root ]]; then echo "(not under --root) $*"; else run "$@"; fi
}

append() {
    echo "+ add to $1: ${*:2}"
    $dry_run || printf '%s\n' "${@:2}" >>"$1"
}

install_program() {
    # apt has these built for every Pi, where pip would need a compiler for some.
    live apt-get update || echo "Going on with the package lists that are here."
    live apt-get install --yes python3-venv python3-lgpio python3-pil python3-cbor2
    run python3 -m venv --system-site-packages "$venv"
    # pip builds in the source folder, and would leave root's files in the checkout.
    copy=$(mktemp -d)
    trap 'rm -rf "$copy"' EXIT
    run cp -R "$here"/../{pyproject.toml,README.md,LICENSE,firmware_host,hw} "$copy"
    run "$venv/bin/python" -m pip install --quiet "$copy"
    run mkdir -p "${launcher%/*}"
    run ln -sfn "$venv/bin/rinkside" "$launcher"
}

choose_build() {
    local pins=$data/pins.toml line='^[[:space:]]*build[[:space:]]*=.*'
    # systemd hands the folder to the service's user when it starts the unit.
    run install -d -m 750 "$data"
    if [[ -L $pins ]]; then
        echo "$pins is a link, so it is left as it is."
    elif [[ ! -e $pins ]]; then
        append "$pins" "build = \"${build:-ten}\""
    elif [[ -n $build ]] && grep -qi "$line" "$pins"; then
        run sed -i "s/$line/build = \"$build\"/I" "$pins"
    elif [[ -n $build ]]; then
        echo "$pins names no build. Put this at its top: build = \"$build\""
    fi
}

enable_i2c() {
    run mkdir -p "${modules%/*}"
    [[ -s $modules ]] || append "$modules" i2c-dev
    if [[ -f $boot_config ]] && grep -q "^$begin" "$boot_config"; then return; fi
    if [[ -f $boot_config && -n $(tail -c 1 "$boot_config") ]]; then append "$boot_config" ''; fi
    # [all] ends any section for one model that the file finishes with.
    append "$boot_config" "$begin" '[all]' dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000 "$end"
    reboot=true
}

do_install() {
    $dry_run || [[ -f $boot_config ]] ||
        fail "$root/boot/firmware/config.txt is missing, so this is not Raspberry Pi OS." \
            "To play on a PC, run: rinkside sim"
    python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Python 3.11 or later is needed. Use Raspberry Pi OS Bookworm or later."
    install_program
    run install -D -m 644 "$here/rinkside.sysusers" "$sysusers"
    run systemd-sysusers ${root:+"--root=$root"} "$sysusers"
    choose_build
    enable_i2c
    run install -D -m 644 -t "$unit_folder" "${units[@]/#/$here/}"
    run systemctl ${root:+"--root=$root"} enable rinkside.service
    live systemctl daemon-reload
    live systemctl restart rinkside.service ||
        fail "Installed, but the service did not start. See why: journalctl -u rinkside"
    if $reboot; then
        summary="Installed. I2C starts at the next boot: sudo reboot"
    else
        summary="Installed. To check the parts: sudo -u rinkside rinkside doctor --data $data"
    fi
}

do_uninstall() {
    if [[ -f $unit_folder/rinkside.service ]]; then
        live systemctl stop rinkside.service rinkside-power-off.path
        run systemctl ${root:+"--root=$root"} disable rinkside.service
    fi
    run rm -f "${units[@]/#/$unit_folder/}" "$launcher" "$sysusers" "$modules"
    run rm -rf "$venv"
    # Without the closing mark, sed would delete to the end of the file.
    if [[ -f $boot_config ]] && grep -q "^$end" "$boot_config"; then
        run sed -i "/^$begin/,/^$end/d" "$boot_config"
    fi
    live systemctl daemon-reload
    summary="Removed. The matches are kept in $data, with the user rinkside who owns them."
}

$dry_run || [[ -n $root ]] || ((EUID == 0)) || fail "this needs root. Run it with sudo."
if [[ $action == install ]]; then do_install; else do_uninstall; fi
if $dry_run; then echo "That was a dry run: nothing has changed."; else echo "$summary"; fi
