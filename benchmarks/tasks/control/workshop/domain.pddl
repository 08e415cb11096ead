; A paint works buys raw materials, and blends them through several levels into products for its orders.
; The planner chooses how much to buy and how large each batch is. Time is in hours, amounts in kilograms.
(define (domain workshop)
  (:requirements :typing :durative-actions :fluents :duration-inequalities)
  (:types material place vessel order - object
          raw - material
          supplier - place)
  (:predicates
    (van-at ?p - place) (van-free)
    (sells ?p - supplier ?m - raw)
    (recipe ?m ?a ?b - material)      ; ?m is blended from ?a and ?b
    (suits ?v - vessel ?m - material) (idle ?v - vessel)
    (wants ?o - order ?m - material ?p - place) (pending ?o - order) (filled ?o - order))
  (:functions
    (stock ?m - material) (share ?m ?part - material)
    (price ?p - supplier ?m - raw) (supply ?p - supplier ?m - raw) (least-lot) (largest-lot)
    (least-batch ?v - vessel) (volume ?v - vessel) (set-up ?v - vessel) (hours-per-kg ?v - vessel)
    (quantity ?o - order) (budget) (spent))

  (:durative-action drive
    :parameters (?a ?b - place)
    :duration (= ?duration 1)
    :condition (and (at start (van-at ?a)) (at start (van-free)))
    :effect (and (at start (not (van-at ?a))) (at end (van-at ?b))))

  ; The supplier sends the lot to the works.
  (:durative-action buy
    :parameters (?m - raw ?p - supplier)
    :control (?lot - number)
    :duration (= ?duration 0.5)
    :condition (and (at start (van-free)) (at start (sells ?p ?m)) (over all (van-at ?p))
                    (at start (>= ?lot (least-lot))) (at start (<= ?lot (largest-lot)))
                    (at start (<= ?lot (supply ?p ?m)))
                    (at start (<= (+ (spent) (* ?lot (price ?p ?m))) (budget))))
    :effect (and (at start (not (van-free))) (at start (decrease (supply ?p ?m) ?lot))
                 (at start (increase (spent) (* ?lot (price ?p ?m))))
                 (at end (increase (stock ?m) ?lot)) (at end (van-free))))

  (:durative-action blend
    :parameters (?m ?a ?b - material ?v - vessel)
    :control (?batch - number)
    :duration (= ?duration (+ (set-up ?v) (* ?batch (hours-per-kg ?v))))
    :condition (and (at start (recipe ?m ?a ?b)) (at start (suits ?v ?m)) (at start (idle ?v))
                    (at start (>= ?batch (least-batch ?v))) (at start (<= ?batch (volume ?v)))
                    (at start (>= (stock ?a) (* ?batch (share ?m ?a))))
                    (at start (>= (stock ?b) (* ?batch (share ?m ?b)))))
    :effect (and (at start (not (idle ?v)))
                 (at start (decrease (stock ?a) (* ?batch (share ?m ?a))))
                 (at start (decrease (stock ?b) (* ?batch (share ?m ?b))))
                 (at end (increase (stock ?m) ?batch)) (at end (idle ?v))))

  (:durative-action deliver
    :parameters (?o - order ?m - material ?p - place)
    :duration (= ?duration 0.5)
    :condition (and (at start (van-free)) (at start (pending ?o)) (at start (wants ?o ?m ?p)) (over all (van-at ?p))
                    (at start (>= (stock ?m) (quantity ?o))))
    :effect (and (at start (not (van-free))) (at start (not (pending ?o)))
                 (at start (decrease (stock ?m) (quantity ?o)))
                 (at end (filled ?o)) (at end (van-free)))))
