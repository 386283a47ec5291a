# Sourced by the other scripts. Makes .venv, and installs into it whenever pyproject.toml has changed.
# shellcheck shell=bash
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# use_venv EXTRAS
use_venv() {
  local venv=$root/.venv python=${PYTHON:-python3}
  local stamp=$venv/installed-${1:-base}
  if [ ! -x "$venv/bin/pip" ]; then
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
      echo "rinkside needs Python 3.11 or later. If it is not python3, name it: PYTHON=python3.12 $0" >&2
      exit 1
    fi
    "$python" -m venv "$venv"
  fi
  if ! cmp -s "$root/pyproject.toml" "$stamp"; then
    echo "Installing into .venv ..." >&2
    "$venv/bin/pip" install --quiet --editable "$root${1:+[$1]}"
    cp "$root/pyproject.toml" "$stamp"
  fi
  export PATH=$venv/bin:$PATH
}
