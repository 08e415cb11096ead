; One van buys parts from suppliers; the works assembles them through a bill of materials, and the van delivers the products.
; Time is in minutes, mass in kilograms, money in euros; quantities are control parameters.
(define (domain procurement)
  (:requirements :typing :fluents :durative-actions)
  (:types location item order)
  (:predicates (at ?l - location) (available) (works ?l - location) (sells ?l - location ?i - item)
    (made-of ?i ?a ?b - item) (asks ?o - order ?i - item ?l - location) (open ?o - order) (filled ?o - order))
  (:functions (in-van ?i - item) (in-store ?i - item) (on-offer ?l - location ?i - item) (price ?l - location ?i - item)
    (weight ?i - item) (van-room) (needs ?i ?part - item) (quantity ?o - order) (payment ?o - order)
    (cash) (spent) (distance ?a ?b - location))

  (:durative-action goto
    :parameters (?a ?b - location)
    :duration (= ?duration (distance ?a ?b))
    :condition (and (at start (at ?a)) (at start (available)))
    :effect (and (at start (not (at ?a))) (at start (not (available))) (at end (at ?b)) (at end (available))))

  (:durative-action buy
    :parameters (?l - location ?i - item)
    :control (?n - number)
    :duration (= ?duration 4)
    :condition (and (at start (at ?l)) (at start (available)) (at start (sells ?l ?i))
                    (at start (>= ?n 1)) (at start (<= ?n (on-offer ?l ?i)))
                    (at start (<= (* ?n (price ?l ?i)) (cash))) (at start (<= (* ?n (weight ?i)) (van-room))))
    :effect (and (at start (not (available))) (at start (decrease (on-offer ?l ?i) ?n))
                 (at start (decrease (cash) (* ?n (price ?l ?i)))) (at start (increase (spent) (* ?n (price ?l ?i))))
                 (at start (decrease (van-room) (* ?n (weight ?i)))) (at end (increase (in-van ?i) ?n)) (at end (available))))

  (:durative-action unload
    :parameters (?l - location ?i - item)
    :control (?n - number)
    :duration (= ?duration 2)
    :condition (and (at start (at ?l)) (at start (works ?l)) (at start (available))
                    (at start (>= ?n 1)) (at start (<= ?n (in-van ?i))))
    :effect (and (at start (not (available))) (at start (decrease (in-van ?i) ?n))
                 (at end (increase (van-room) (* ?n (weight ?i)))) (at end (increase (in-store ?i) ?n)) (at end (available))))

  (:durative-action assemble
    :parameters (?l - location ?i ?a ?b - item)
    :control (?n - number)
    :duration (= ?duration 15)
    :condition (and (at start (at ?l)) (at start (works ?l)) (at start (available)) (at start (made-of ?i ?a ?b))
                    (at start (>= ?n 1)) (at start (<= ?n 20))
                    (at start (>= (in-store ?a) (* ?n (needs ?i ?a)))) (at start (>= (in-store ?b) (* ?n (needs ?i ?b)))))
    :effect (and (at start (not (available)))
                 (at start (decrease (in-store ?a) (* ?n (needs ?i ?a)))) (at start (decrease (in-store ?b) (* ?n (needs ?i ?b))))
                 (at end (increase (in-store ?i) ?n)) (at end (available))))

  (:durative-action load
    :parameters (?l - location ?i - item)
    :control (?n - number)
    :duration (= ?duration 2)
    :condition (and (at start (at ?l)) (at start (works ?l)) (at start (available))
                    (at start (>= ?n 1)) (at start (<= ?n (in-store ?i))) (at start (<= (* ?n (weight ?i)) (van-room))))
    :effect (and (at start (not (available))) (at start (decrease (in-store ?i) ?n))
                 (at start (decrease (van-room) (* ?n (weight ?i)))) (at end (increase (in-van ?i) ?n)) (at end (available))))

  (:durative-action deliver
    :parameters (?o - order ?i - item ?l - location)
    :duration (= ?duration 3)
    :condition (and (at start (at ?l)) (at start (available)) (at start (asks ?o ?i ?l)) (at start (open ?o))
                    (at start (>= (in-van ?i) (quantity ?o))))
    :effect (and (at start (not (available))) (at start (not (open ?o))) (at start (decrease (in-van ?i) (quantity ?o)))
                 (at end (increase (van-room) (* (quantity ?o) (weight ?i)))) (at end (increase (cash) (payment ?o)))
                 (at end (filled ?o)) (at end (available)))))
