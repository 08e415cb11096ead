; Mixers make batches of adhesive to a specification. The amounts dosed and the steam rate are control parameters; day tanks refill slowly.
; Time is in minutes, mass in tonnes, temperature in degrees Celsius, steam in kilograms a minute, money in euros.
(define (domain adhesives)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals :negative-preconditions :time)
  (:types mixer tank batch)
  (:predicates (idle ?m - mixer) (raw ?m - mixer) (cooked ?m - mixer ?b - batch) (line-free ?k - tank) (filler-free)
    (released ?b - batch) (unmade ?b - batch) (in-time ?b - batch) (packed ?b - batch))
  (:functions (stock ?k - tank) (tank-size ?k - tank) (supply ?k - tank) (fraction ?k - tank) (price ?k - tank)
    (mass ?m - mixer) (solids ?m - mixer) (size ?m - mixer) (temp ?m - mixer) (response ?m - mixer) (spare-steam)
    (amount ?b - batch) (min-solids ?b - batch) (max-solids ?b - batch) (cook-temp ?b - batch) (cook-time ?b - batch) (cost))

  (:process top-up
    :parameters (?k - tank)
    :precondition (< (stock ?k) (tank-size ?k))
    :effect (increase (stock ?k) (* #t (supply ?k))))

  (:process lose-heat
    :parameters (?m - mixer)
    :precondition (> (mass ?m) 0)
    :effect (decrease (temp ?m) (* #t (* 0.004 (- (temp ?m) 20)))))

  (:durative-action dose
    :parameters (?m - mixer ?k - tank)
    :control (?tonnes - number)
    :duration (= ?duration (+ 2 (* 3 ?tonnes)))
    :condition (and (at start (idle ?m)) (at start (raw ?m)) (at start (line-free ?k)) (at start (<= (temp ?m) 25))
                    (at start (>= ?tonnes 0.1)) (at start (<= ?tonnes (stock ?k))) (at start (<= (+ (mass ?m) ?tonnes) (size ?m))))
    :effect (and (at start (not (idle ?m))) (at start (not (line-free ?k))) (at start (decrease (stock ?k) ?tonnes))
                 (at end (increase (mass ?m) ?tonnes)) (at end (increase (solids ?m) (* ?tonnes (fraction ?k))))
                 (at end (increase (cost) (* ?tonnes (price ?k)))) (at end (idle ?m)) (at end (line-free ?k))))

  (:durative-action heat
    :parameters (?m - mixer)
    :control (?steam - number)
    :duration (and (>= ?duration 5) (<= ?duration 90))
    :condition (and (at start (idle ?m)) (at start (>= (mass ?m) 1)) (at start (>= ?steam 2)) (at start (<= ?steam 12))
                    (at start (<= ?steam (spare-steam))) (over all (<= (temp ?m) 110)))
    :effect (and (at start (not (idle ?m))) (at start (decrease (spare-steam) ?steam))
                 (at end (increase (spare-steam) ?steam)) (at end (idle ?m))
                 (increase (temp ?m) (* #t (* ?steam (response ?m)))) (increase (cost) (* #t (* 0.05 ?steam)))))

  (:durative-action cook
    :parameters (?m - mixer ?b - batch)
    :duration (= ?duration (cook-time ?b))
    :condition (and (at start (idle ?m)) (at start (raw ?m)) (at start (released ?b)) (at start (unmade ?b))
                    (at start (>= (mass ?m) (amount ?b)))
                    (at start (>= (solids ?m) (* (min-solids ?b) (mass ?m)))) (at start (<= (solids ?m) (* (max-solids ?b) (mass ?m))))
                    (over all (>= (temp ?m) (cook-temp ?b))) (over all (<= (temp ?m) (+ (cook-temp ?b) 20))))
    :effect (and (at start (not (idle ?m))) (at start (not (raw ?m))) (at start (not (unmade ?b)))
                 (at end (cooked ?m ?b)) (at end (idle ?m))))

  ; The batch is drummed while it still runs, and the mixer is rinsed cold.
  (:durative-action pack
    :parameters (?m - mixer ?b - batch)
    :duration (= ?duration (+ 5 (* 3 (amount ?b))))
    :condition (and (at start (idle ?m)) (at start (cooked ?m ?b)) (at start (filler-free)) (at start (>= (temp ?m) 55)) (at end (in-time ?b)))
    :effect (and (at start (not (idle ?m))) (at start (not (cooked ?m ?b))) (at start (not (filler-free)))
                 (at end (assign (mass ?m) 0)) (at end (assign (solids ?m) 0)) (at end (assign (temp ?m) 20))
                 (at end (packed ?b)) (at end (raw ?m)) (at end (idle ?m)) (at end (filler-free)))))
