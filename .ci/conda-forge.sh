# Puts a program from conda-forge first on the PATH. It fails where that takes micromamba, and there is none.
use_from_conda_forge() {
  local program=$1 versions=${2-}
  local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/slipway-test/$program"
  if [[ ! -x $prefix/bin/$program ]]; then
    command -v micromamba >/dev/null || return
    # A download that fails is an error, and no reason to skip.
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$program$versions" || exit
  fi
  PATH="$prefix/bin:$PATH"
}
