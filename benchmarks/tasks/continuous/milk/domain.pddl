; Lorries collect milk from farms for a dairy that draws on its silo all through its run. Germs multiply in each load.
; Time is in minutes, volume in cubic metres, germ counts in thousands a millilitre.
(define (domain milk)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals :negative-preconditions :time)
  (:types lorry site - object farm dairy - site)
  (:predicates (at ?l - lorry ?s - site) (idle ?l - lorry)
    (clean ?l - lorry)                ; washed since it last unloaded
    (wet ?l - lorry)                  ; has had milk in it since the wash
    (collectable ?f - farm)           ; from the end of one milking to the start of the next
    (uncollected ?f - farm) (collected ?f - farm)
    (intake-free ?d - dairy) (wash-free ?d - dairy) (running ?d - dairy) (starved ?d - dairy))
  (:functions (load ?l - lorry) (capacity ?l - lorry) (germs ?l - lorry) (growth ?l - lorry) (germ-limit)
    (vat ?f - farm) (farm-germs ?f - farm) (silo ?d - dairy) (silo-size ?d - dairy) (throughput ?d - dairy) (intake-rate ?d - dairy)
    (drive-time ?a ?b - site) (cost))

  (:process multiply
    :parameters (?l - lorry)
    :precondition (wet ?l)
    :effect (increase (germs ?l) (* #t (* (growth ?l) (germs ?l)))))

  (:process pasteurise
    :parameters (?d - dairy)
    :precondition (and (running ?d) (not (starved ?d)))
    :effect (decrease (silo ?d) (* #t (throughput ?d))))

  (:event starve
    :parameters (?d - dairy)
    :precondition (and (running ?d) (not (starved ?d)) (<= (silo ?d) 0))
    :effect (starved ?d))

  (:durative-action drive
    :parameters (?l - lorry ?a ?b - site)
    :duration (= ?duration (drive-time ?a ?b))
    :condition (and (at start (at ?l ?a)) (at start (idle ?l)))
    :effect (and (at start (not (at ?l ?a))) (at end (at ?l ?b)) (at end (increase (cost) (drive-time ?a ?b)))))

  (:durative-action collect
    :parameters (?l - lorry ?f - farm)
    :duration (= ?duration (+ 4 (* 2 (vat ?f))))
    :condition (and (at start (at ?l ?f)) (at start (idle ?l)) (at start (clean ?l)) (at start (uncollected ?f))
                    (at start (<= (+ (load ?l) (vat ?f)) (capacity ?l))) (over all (collectable ?f)))
    :effect (and (at start (not (idle ?l))) (at start (not (uncollected ?f)))
                 (at end (increase (load ?l) (vat ?f))) (at end (increase (germs ?l) (farm-germs ?f)))
                 (at end (wet ?l)) (at end (collected ?f)) (at end (idle ?l))))

  (:durative-action unload
    :parameters (?l - lorry ?d - dairy)
    :duration (and (>= ?duration 1) (<= ?duration 30))
    :condition (and (at start (at ?l ?d)) (at start (idle ?l)) (at start (intake-free ?d)) (at start (<= (germs ?l) (germ-limit)))
                    (over all (>= (load ?l) 0)) (over all (<= (silo ?d) (silo-size ?d))))
    :effect (and (at start (not (idle ?l))) (at start (not (intake-free ?d))) (at start (not (clean ?l)))
                 (at end (idle ?l)) (at end (intake-free ?d))
                 (decrease (load ?l) (* #t (intake-rate ?d))) (increase (silo ?d) (* #t (intake-rate ?d)))))

  ; The wash flushes out a heel of up to 100 litres.
  (:durative-action wash
    :parameters (?l - lorry ?d - dairy)
    :duration (= ?duration 15)
    :condition (and (at start (at ?l ?d)) (at start (idle ?l)) (at start (wash-free ?d)) (at start (<= (load ?l) 0.1)))
    :effect (and (at start (not (idle ?l))) (at start (not (wash-free ?d))) (at start (not (wet ?l)))
                 (at end (assign (load ?l) 0)) (at end (assign (germs ?l) 0)) (at end (increase (cost) 20))
                 (at end (clean ?l)) (at end (idle ?l)) (at end (wash-free ?d)))))
