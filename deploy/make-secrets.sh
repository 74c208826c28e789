#!/bin/sh
# Makes the passwords of PostgreSQL and Redis, once, in the given directory.
# Each container reads them as a different user, so it is the volume that keeps them private.
set -eu
cd "$1"

for name in postgres_password redis_password; do
  if [ ! -s $name ]; then
    od -An -N24 -tx1 /dev/urandom | tr -d ' \n' >$name
  fi
done

echo "postgres://freecell:$(cat postgres_password)@postgres:5432/freecell" >database_url
echo "redis://:$(cat redis_password)@redis:6379" >redis_url
echo "requirepass $(cat redis_password)" >redis.conf
