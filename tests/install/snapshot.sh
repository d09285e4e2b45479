#!/usr/bin/env bash
# Makes the new folder $1 a git repository whose one commit holds the checkout's files as they are now.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)

git init --quiet --initial-branch=main "$1"
git -C "$1" --work-tree="$root" add --all
git -C "$1" -c user.name=Cairn -c user.email=cairn@example.invalid -c commit.gpgsign=false commit --quiet --message Snapshot
