# shellcheck shell=bash disable=SC2154 # build.sh sets the folders
# Fetches Debian Trixie's packages for any architecture, and unpacks them without their scripts.

# apt_for ARCHITECTURE ARGUMENT...: apt-get, with a state of its own in which nothing is installed.
apt_for() {
    local state=$cache/apt-$1 keys=/usr/share/keyrings/debian-archive-keyring.gpg mirror
    if [[ ! -e $state/status ]]; then
        # shellcheck disable=SC2016 # apt expands it
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
        [[ $mirror ]] || fail "apt knows no Debian mirror: apt update"
        mkdir -p "$state"/{lists,archives}/partial
        cat >"$state/sources.list" <<END
deb [signed-by=$keys] $mirror trixie main
deb [signed-by=$keys] $mirror trixie-backports main
deb-src [signed-by=$keys] $mirror trixie-backports main
END
        cat >"$state/apt.conf" <<END
#clear APT::Architectures;
#clear APT::Update;
APT { Architecture "$1"; Architectures { "$1"; }; Install-Recommends "false"; };
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Dir { State "$state"; State::status "$state/status"; Cache "$state"; };
Dir::Cache::pkgcache "pkgcache.bin";
Dir::Etc { SourceList "$state/sources.list"; SourceParts "-"; };
END
        apt-get -c "$state/apt.conf" -qq update
        touch "$state/status"
    fi
    apt-get -c "$state/apt.conf" -qq "${@:2}"
}

# unpack ARCHITECTURE FOLDER PACKAGE...: with all that they depend on. dpkg lists them as installed.
unpack() {
    local deb
    apt_for "$1" --download-only install "${@:3}"
    mkdir -p "$2/var/lib/dpkg"/{info,updates}
    : >"$2/var/lib/dpkg/status"
    for deb in "$cache/apt-$1"/archives/{base-files_,}*.deb; do
        [[ $deb != */base-files_* || ! -e $2/bin ]] || continue # It makes /bin a link, so it is first.
        dpkg-deb --fsys-tarfile "$deb" | tar -C "$2" -x --keep-directory-symlink \
            --exclude=./usr/share/{doc,man,locale}
        { dpkg-deb --field "$deb" && printf 'Status: install ok installed\n\n'; } \
            >>"$2/var/lib/dpkg/status"
    done
}
