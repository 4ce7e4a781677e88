# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: free_wild_four
title: Free Wild Draw Four
text: Play a Wild Draw Four whatever you hold. It is always honest, so there is no challenge.
extends: official

rules:
  always_honest:
    text: A wild draw card is honest whatever its player holds, so nobody may challenge.
    adds:
      challengeable: false
