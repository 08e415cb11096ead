; A crew with one cart mends a mountain trail from what the valley gives. It saws logs into planks, burns
; limestone with logs into lime, and mixes lime with sand into mortar. Amounts are in hundredweights.
; There is no clock: each action adds its minutes to the labour.
(define (domain trail)
  (:requirements :typing :fluents)
  (:types place good - object
          deposit bridge wall - place)
  (:constants logs limestone sand stone planks lime mortar - good)
  (:predicates
    (crew-at ?p - place) (track ?a ?b - place)
    (source ?g - good ?p - deposit) (sawpit ?p - place) (kiln ?p - place))
  (:functions
    (carried ?g - good) (load) (cart-limit)
    (left ?p - deposit) (effort ?g - good) (walk ?a ?b - place)
    (decked ?p - bridge) (walled ?p - wall) (labour))

  (:action go
    :parameters (?a ?b - place)
    :precondition (and (crew-at ?a) (track ?a ?b))
    :effect (and (not (crew-at ?a)) (crew-at ?b) (increase (labour) (walk ?a ?b))))

  (:action gather
    :parameters (?g - good ?p - deposit)
    :control (?amount - number)
    :precondition (and (crew-at ?p) (source ?g ?p)
                       (>= ?amount 0.5) (<= ?amount (left ?p)) (<= (+ (load) ?amount) (cart-limit)))
    :effect (and (decrease (left ?p) ?amount) (increase (carried ?g) ?amount) (increase (load) ?amount)
                 (increase (labour) (+ 5 (* ?amount (effort ?g))))))

  (:action tip
    :parameters (?g - good)
    :control (?amount - number)
    :precondition (and (>= ?amount 0) (<= ?amount (carried ?g)))
    :effect (and (decrease (carried ?g) ?amount) (decrease (load) ?amount) (increase (labour) 5)))

  (:action saw
    :parameters (?p - place)
    :control (?made - number)
    :precondition (and (crew-at ?p) (sawpit ?p) (>= ?made 0.5) (>= (carried logs) (* 1.25 ?made)))
    :effect (and (decrease (carried logs) (* 1.25 ?made)) (increase (carried planks) ?made)
                 (decrease (load) (* 0.25 ?made)) (increase (labour) (+ 10 (* 4 ?made)))))

  (:action burn-lime
    :parameters (?p - place)
    :control (?made - number)
    :precondition (and (crew-at ?p) (kiln ?p) (>= ?made 0.5) (<= ?made 6)
                       (>= (carried limestone) (* 2 ?made)) (>= (carried logs) ?made))
    :effect (and (decrease (carried limestone) (* 2 ?made)) (decrease (carried logs) ?made)
                 (increase (carried lime) ?made) (decrease (load) (* 2 ?made)) (increase (labour) 90)))

  (:action mix-mortar
    :parameters ()
    :control (?made - number)
    :precondition (and (>= ?made 0.5) (>= (carried lime) (* 0.25 ?made)) (>= (carried sand) (* 0.75 ?made)))
    :effect (and (decrease (carried lime) (* 0.25 ?made)) (decrease (carried sand) (* 0.75 ?made))
                 (increase (carried mortar) ?made) (increase (labour) (+ 5 ?made))))

  (:action lay-deck
    :parameters (?p - bridge)
    :control (?laid - number)
    :precondition (and (crew-at ?p) (>= ?laid 0.5) (>= (carried planks) ?laid))
    :effect (and (decrease (carried planks) ?laid) (decrease (load) ?laid) (increase (decked ?p) ?laid)
                 (increase (labour) (+ 15 (* 3 ?laid)))))

  (:action build-wall
    :parameters (?p - wall)
    :control (?built - number)
    :precondition (and (crew-at ?p) (>= ?built 0.5)
                       (>= (carried stone) (* 0.75 ?built)) (>= (carried mortar) (* 0.25 ?built)))
    :effect (and (decrease (carried stone) (* 0.75 ?built)) (decrease (carried mortar) (* 0.25 ?built))
                 (decrease (load) ?built) (increase (walled ?p) ?built)
                 (increase (labour) (+ 15 (* 5 ?built))))))
