# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: false_catch
title: False catch
text: Catching a player who cannot be caught costs you two cards. Each player may try that once a turn.
extends: official

state:
  cried_wolf: {type: bool, per: player, lasts: turn}

change:
  moves:
    catch: {says: $mover accused $other of not calling!}

rules:
  catch_anyone:
    text: You may try to catch any other player, until you have been wrong once in that turn.
    in: anytime
    offers:
      catch: other != mover and not out[other] and not cried_wolf[mover]

  pay_for_a_false_catch:
    text: A player who makes a false catch draws two cards.
    instead_of: catch
    when: other != exposed
    do:
      - say: It was a false catch.
      - cried_wolf[mover] = true
      - draw_penalty(mover, 2)
