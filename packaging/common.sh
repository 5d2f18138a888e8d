# shellcheck shell=bash
# What the packages' scripts share.
# shellcheck disable=SC2034 # The variables are theirs.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$project/meson.build")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/chalknet

# Usage: download_sources FOLDER PACKAGE... Takes Debian's source packages from wherever this machine's apt takes the
# binary ones, each into FOLDER/archives/PACKAGE unless it is there.
download_sources() {
  local folder=$1 package
  # Private lists leave the machine's own configuration as it is, and need no root.
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt" -o "APT::Sandbox::User=$(id -un)")

  rm -rf "$folder/apt"
  for package in "${@:2}"; do
    [[ -d $folder/archives/$package ]] && continue
    if [[ ! -d $folder/apt ]]; then
      mkdir -p "$folder/apt/lists/partial" "$folder/archives"
      # shellcheck disable=SC2016 # apt fills these in.
      apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' \
        'Created-By: Packages' | sort -u >"$folder/apt/sources.list"
      "${apt[@]}" update >&2
    fi
    mkdir "$folder/apt/new"
    (cd "$folder/apt/new" && "${apt[@]}" source --only-source --download-only "$package" >&2)
    mv "$folder/apt/new" "$folder/archives/$package"
  done
}

print_own_licences() {
  cat "$project/LICENSE"
  printf '\nThe example data sets, which are also built into the programs, have their own terms:\n\n'
  cat "$project"/data/datasets/{README.md,LICENSES}
}

# Usage: add_icons SHARE_FOLDER. The packages have no SVG reader, so the icons are drawn beforehand.
add_icons() {
  local theme=$1/icons/Adwaita size name file
  # GTK's and libadwaita's widgets ask for these.
  local names=(pan-{down,up,start,end} window-{minimize,maximize,restore,close} object-select go-{next,previous}
    value-{in,de}crease list-{add,remove} edit-{find,clear,copy,delete} system-search document-{edit,open-recent} folder
    folder-{new,documents,download} user-{home,desktop,trash} drive-harddisk open-menu view-more)

  mkdir -p "$theme"
  printf '[Icon Theme]\nName=Adwaita\nDirectories=16x16/actions,32x32/actions,48x48/actions\n' >"$theme/index.theme"
  for size in 16 32 48; do
    printf '\n[%sx%s/actions]\nSize=%s\nType=Threshold\n' $size $size $size >>"$theme/index.theme"
    mkdir "$theme/${size}x$size"{,/actions}
  done
  { printf '%s-symbolic\n' "${names[@]}" && grep -rhoE '[a-z-]+-symbolic' "$project"/{src,ui}; } | sort -u |
    while read -r name; do
      file=$(find /usr/share/icons/Adwaita -name "$name.svg" -print -quit)
      for size in ${file:+16 32 48}; do
        gtk4-encode-symbolic-svg -o "$theme/${size}x$size/actions" "$file" "${size}x$size"
      done
    done

  install -D -m 644 -t "$1/icons/hicolor" /usr/share/icons/hicolor/index.theme
  for size in 16 32 48 128 256; do
    mkdir -p "$1/icons/hicolor/${size}x$size/apps"
    rsvg-convert -w $size -h $size -o "$1/icons/hicolor/${size}x$size/apps/org.chalknet.Chalknet.png" \
      "$project/data/icons/org.chalknet.Chalknet.svg"
  done
}

# Usage: add_own_files FOLDER windows|linux GTK_SCHEMA... All that a self-contained folder needs but its code.
add_own_files() {
  local share=$1/share language
  local schemas=$share/glib-2.0/schemas

  install -D -m 644 -t "$schemas" "$project"/data/*.gschema.xml "${@:3}"
  glib-compile-schemas "$schemas"
  rm "$schemas"/*.xml
  while read -r language; do
    mkdir -p "$share/locale/$language/LC_MESSAGES"
    msgfmt -o "$share/locale/$language/LC_MESSAGES/chalknet.mo" "$project/po/$language.po"
  done <"$project/po/LINGUAS"
  add_icons "$share"
  install -D -m 644 -t "$share/fonts" /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold,Mono}.ttf
  mkdir -p "$1/etc/fonts"
  grep -v "<!-- not $2 -->" "$project/packaging/fonts.conf" >"$1/etc/fonts/fonts.conf"
  cp -r "$project/docs" "$1/manual"

  mkdir "$1/licences"
  print_own_licences >"$1/licences/Chalknet.txt"
  # Debian's notices refer to these for the full texts.
  cp -L /usr/share/common-licenses/{LGPL-2,LGPL-2.1,LGPL-3,GPL-2,GPL-3,MPL-1.1,Apache-2.0} "$1/licences"
  for package in fonts-dejavu-core adwaita-icon-theme hicolor-icon-theme; do
    cp "/usr/share/doc/$package/copyright" "$1/licences/$package.txt"
  done
}
