summary: watch-live for a phone or watch that runs the Sensor Logger app
extends: watch-live

parameters:
  listen: { default: 8000, help: "a port on loopback, or IP:PORT for the phone to reach" }
  token_file: { default: push.token, help: holds the secret that the app must send; made if missing }

stages:
  read: phone-src $listen --token-file $token_file --gravity included --subject=$subject --tz=$tz
