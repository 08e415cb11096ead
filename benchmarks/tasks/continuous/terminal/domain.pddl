; A container ship is discharged onto battery AGVs. Reefers warm from the cut of the ship's power until they are plugged in ashore.
; Time is in minutes, energy in kilowatt hours, temperature in degrees Celsius.
(define (domain terminal)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals :negative-preconditions :time)
  (:types agv slot place - object box - slot reefer - box quay block station - place)
  (:predicates (at ?v - agv ?p - place) (idle ?v - agv) (bare ?v - agv) (carrying ?v - agv ?c - box)
    (free ?p - place)                 ; its crane or charger
    (stowed ?c - box ?q - quay) (on ?c - box ?s - slot) (uncovered ?s - slot) (cleared ?c - box)
    (berthed) (assigned ?c - box ?b - block) (stacked ?c - box)
    (unpowered ?r - reefer) (plugged ?r - reefer) (claim ?r - reefer) (technician-free))
  (:functions (battery ?v - agv) (capacity) (reserve) (draw ?v - agv) (extra-draw ?c - box) (charge-rate ?s - station)
    (drive-time ?a ?b - place) (temp ?r - reefer) (warming ?r - reefer) (max-temp ?r - reefer) (driven))

  (:process warm
    :parameters (?r - reefer)
    :precondition (unpowered ?r)
    :effect (increase (temp ?r) (* #t (warming ?r))))

  (:event cargo-claim
    :parameters (?r - reefer)
    :precondition (and (not (claim ?r)) (> (temp ?r) (max-temp ?r)))
    :effect (claim ?r))

  (:durative-action drive
    :parameters (?v - agv ?a ?b - place)
    :duration (= ?duration (drive-time ?a ?b))
    :condition (and (at start (at ?v ?a)) (at start (idle ?v)) (over all (>= (battery ?v) (reserve))))
    :effect (and (at start (not (at ?v ?a))) (at end (at ?v ?b)) (at end (increase (driven) (drive-time ?a ?b)))
                 (decrease (battery ?v) (* #t (draw ?v)))))

  (:durative-action discharge
    :parameters (?c - box ?under - slot ?q - quay ?v - agv)
    :duration (= ?duration 2.5)
    :condition (and (at start (stowed ?c ?q)) (at start (on ?c ?under)) (at start (uncovered ?c)) (at start (cleared ?c))
                    (at start (free ?q)) (at start (at ?v ?q)) (at start (idle ?v)) (at start (bare ?v)) (over all (berthed)))
    :effect (and (at start (not (stowed ?c ?q))) (at start (not (free ?q))) (at start (not (idle ?v))) (at start (not (bare ?v)))
                 (at end (uncovered ?under)) (at end (carrying ?v ?c)) (at end (increase (draw ?v) (extra-draw ?c)))
                 (at end (free ?q)) (at end (idle ?v))))

  (:durative-action stack
    :parameters (?c - box ?b - block ?v - agv)
    :duration (= ?duration 3)
    :condition (and (at start (assigned ?c ?b)) (at start (carrying ?v ?c)) (at start (at ?v ?b)) (at start (idle ?v)) (at start (free ?b)))
    :effect (and (at start (not (carrying ?v ?c))) (at start (not (idle ?v))) (at start (not (free ?b)))
                 (at end (decrease (draw ?v) (extra-draw ?c))) (at end (stacked ?c)) (at end (bare ?v)) (at end (idle ?v)) (at end (free ?b))))

  (:durative-action plug-in
    :parameters (?r - reefer)
    :duration (= ?duration 4)
    :condition (and (at start (stacked ?r)) (at start (unpowered ?r)) (at start (technician-free)) (at end (not (claim ?r))))
    :effect (and (at start (not (technician-free))) (at end (technician-free)) (at end (not (unpowered ?r))) (at end (plugged ?r))))

  (:durative-action charge
    :parameters (?v - agv ?s - station)
    :duration (and (>= ?duration 2) (<= ?duration 30))
    :condition (and (at start (at ?v ?s)) (at start (idle ?v)) (at start (bare ?v)) (at start (free ?s))
                    (over all (<= (battery ?v) (capacity))))
    :effect (and (at start (not (idle ?v))) (at start (not (free ?s))) (at end (idle ?v)) (at end (free ?s))
                 (increase (battery ?v) (* #t (charge-rate ?s))))))
