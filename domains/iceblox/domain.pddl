; Getting one coin in Iceblox. A place is a column and a row.
;
; The problem names only the few places that matter. Ways between them come from path planning: a place is
; `reachable` if the penguin can walk to it, and one place `leads-to` another if nothing stands between the two.
(define (domain iceblox)
  (:requirements :adl)
  (:types column row flame)

  (:predicates
    (at ?x - column ?y - row)
    (reachable ?x - column ?y - row)
    (leads-to ?x - column ?y - row ?to-x - column ?to-y - row)
    ; The first place is always where the penguin has to stand.
    (pushable ?x - column ?y - row ?ice-x - column ?ice-y - row ?stop-x - column ?stop-y - row)
    (crushable ?x - column ?y - row ?ice-x - column ?ice-y - row)
    (weapon ?x - column ?y - row ?ice-x - column ?ice-y - row ?stop-x - column ?stop-y - row)
    (behind-weapon ?x - column ?y - row ?stop-x - column ?stop-y - row)
    (approach ?x - column ?y - row ?coin-x - column ?coin-y - row)
    (in-lane ?f - flame ?flame-x - column ?flame-y - row ?ice-x - column ?ice-y - row)
    (guards ?f - flame ?coin-x - column ?coin-y - row)
    (spent-weapon ?x - column ?y - row)
    (extracted ?x - column ?y - row))

  (:action move-to-crossroad
    :parameters (?x - column ?y - row ?to-x - column ?to-y - row)
    :precondition (and (at ?x ?y) (reachable ?to-x ?to-y) (not (spent-weapon ?to-x ?to-y)))
    :effect (and (not (at ?x ?y)) (at ?to-x ?to-y)))

  (:action extend-reach
    :parameters (?x - column ?y - row ?to-x - column ?to-y - row)
    :precondition (and (reachable ?x ?y) (leads-to ?x ?y ?to-x ?to-y))
    :effect (reachable ?to-x ?to-y))

  (:action push
    :parameters (?x - column ?y - row ?ice-x - column ?ice-y - row ?stop-x - column ?stop-y - row)
    :precondition (and (at ?x ?y) (pushable ?x ?y ?ice-x ?ice-y ?stop-x ?stop-y))
    :effect (and (not (pushable ?x ?y ?ice-x ?ice-y ?stop-x ?stop-y)) (reachable ?ice-x ?ice-y)))

  (:action crush
    :parameters (?x - column ?y - row ?ice-x - column ?ice-y - row)
    :precondition (and (at ?x ?y) (crushable ?x ?y ?ice-x ?ice-y))
    :effect (and (not (crushable ?x ?y ?ice-x ?ice-y)) (reachable ?ice-x ?ice-y)))

  ; The block slides over the flame, and then stands in the way wherever it stops.
  (:action kick-to-kill-guard
    :parameters (?x - column ?y - row ?ice-x - column ?ice-y - row ?stop-x - column ?stop-y - row
                 ?f - flame ?flame-x - column ?flame-y - row ?coin-x - column ?coin-y - row)
    :precondition (and
      (at ?x ?y) (weapon ?x ?y ?ice-x ?ice-y ?stop-x ?stop-y)
      (in-lane ?f ?flame-x ?flame-y ?ice-x ?ice-y) (guards ?f ?coin-x ?coin-y))
    :effect (and
      (not (guards ?f ?coin-x ?coin-y)) (not (weapon ?x ?y ?ice-x ?ice-y ?stop-x ?stop-y))
      (reachable ?ice-x ?ice-y) (spent-weapon ?stop-x ?stop-y)))

  (:action destroy-weapon
    :parameters (?x - column ?y - row ?stop-x - column ?stop-y - row)
    :precondition (and (at ?x ?y) (behind-weapon ?x ?y ?stop-x ?stop-y) (spent-weapon ?stop-x ?stop-y))
    :effect (and (not (spent-weapon ?stop-x ?stop-y)) (reachable ?stop-x ?stop-y)))

  (:action extract
    :parameters (?x - column ?y - row ?coin-x - column ?coin-y - row)
    :precondition (and
      (at ?x ?y) (approach ?x ?y ?coin-x ?coin-y) (forall (?f - flame) (not (guards ?f ?coin-x ?coin-y))))
    :effect (extracted ?coin-x ?coin-y)))
