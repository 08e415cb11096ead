; Ships pass the locks of a canal that ends in a tidal basin. Chambers fill by Torricelli's law, and each ship costs money until it is through.
; Time is in minutes; levels, lengths and draughts are in metres, money in euros.
(define (domain locks)
  (:requirements :typing :adl :durative-actions :fluents :continuous-effects :timed-initial-literals :time)
  (:types ship lock reach)
  (:predicates (upper ?l - lock ?r - reach) (lower ?l - lock ?r - reach) (tidal ?r - reach)
    (lying ?s - ship ?r - reach) (berthed ?s - ship ?l - lock) (bound-for ?s - ship ?r - reach)
    (announced ?s - ship) (through ?s - ship) (in-time ?s - ship)
    (open-to ?l - lock ?r - reach) (level-with ?l - lock ?r - reach) (shut ?l - lock) (fairway-clear ?l - lock)
    (filling ?l - lock) (emptying ?l - lock))
  (:functions (level ?l - lock) (surface ?r - reach) (culvert ?l - lock) (room ?l - lock) (depth ?r - reach) (tide)
    (length ?s - ship) (draught ?s - ship) (hire ?s - ship) (cost))

  (:process ebb-and-flow
    :parameters (?r - reach)
    :precondition (tidal ?r)
    :effect (increase (depth ?r) (* #t (tide))))

  (:process on-hire
    :parameters (?s - ship)
    :precondition (and (announced ?s) (not (through ?s)))
    :effect (increase (cost) (* #t (hire ?s))))

  (:process fill
    :parameters (?l - lock ?r - reach)
    :precondition (and (filling ?l) (upper ?l ?r))
    :effect (increase (level ?l) (* #t (* (culvert ?l) (sqrt (- (surface ?r) (level ?l)))))))

  (:process empty
    :parameters (?l - lock ?r - reach)
    :precondition (and (emptying ?l) (lower ?l ?r))
    :effect (decrease (level ?l) (* #t (* (culvert ?l) (sqrt (- (level ?l) (surface ?r)))))))

  (:event full
    :parameters (?l - lock ?r - reach)
    :precondition (and (filling ?l) (upper ?l ?r) (>= (level ?l) (- (surface ?r) 0.1)))
    :effect (and (not (filling ?l)) (level-with ?l ?r) (assign (level ?l) (surface ?r))))

  (:event drained
    :parameters (?l - lock ?r - reach)
    :precondition (and (emptying ?l) (lower ?l ?r) (<= (level ?l) (+ (surface ?r) 0.1)))
    :effect (and (not (emptying ?l)) (level-with ?l ?r) (assign (level ?l) (surface ?r))))

  ; The gates close, and the paddles at the other end are drawn.
  (:durative-action turn
    :parameters (?l - lock ?r - reach)
    :duration (= ?duration 2)
    :condition (and (at start (open-to ?l ?r)) (at start (fairway-clear ?l)))
    :effect (and (at start (not (open-to ?l ?r))) (at start (not (level-with ?l ?r))) (at end (shut ?l))
                 (when (at end (lower ?l ?r)) (at end (filling ?l)))
                 (when (at end (upper ?l ?r)) (at end (emptying ?l))) (at end (increase (cost) 15))))

  (:durative-action open-gates
    :parameters (?l - lock ?r - reach)
    :duration (= ?duration 2)
    :condition (and (at start (shut ?l)) (at start (level-with ?l ?r)))
    :effect (and (at start (not (shut ?l))) (at end (open-to ?l ?r))))

  (:durative-action enter
    :parameters (?s - ship ?l - lock ?r - reach)
    :duration (= ?duration 4)
    :condition (and (at start (announced ?s)) (at start (lying ?s ?r)) (at start (open-to ?l ?r)) (at start (fairway-clear ?l))
                    (at start (>= (room ?l) (length ?s))) (over all (>= (depth ?r) (draught ?s))))
    :effect (and (at start (not (lying ?s ?r))) (at start (not (fairway-clear ?l))) (at start (decrease (room ?l) (length ?s)))
                 (at end (berthed ?s ?l)) (at end (fairway-clear ?l))))

  (:durative-action leave
    :parameters (?s - ship ?l - lock ?r - reach)
    :duration (= ?duration 3)
    :condition (and (at start (berthed ?s ?l)) (at start (open-to ?l ?r)) (at start (fairway-clear ?l))
                    (over all (>= (depth ?r) (draught ?s))) (at end (in-time ?s)))
    :effect (and (at start (not (berthed ?s ?l))) (at start (not (fairway-clear ?l)))
                 (at end (increase (room ?l) (length ?s))) (at end (lying ?s ?r)) (at end (fairway-clear ?l))
                 (when (at end (bound-for ?s ?r)) (at end (through ?s))))))
