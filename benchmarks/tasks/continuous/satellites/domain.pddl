; Satellites image targets and send the data down. Each has one battery, which the bus, the camera, the wheels and
; the radio draw on at once, and which the panels charge outside eclipse.
; Time is in minutes, energy in watt hours, power in watts, data in gigabits, angles in degrees.
(define (domain satellites)
  (:requirements :typing :durative-actions :fluents :continuous-effects :duration-inequalities
                 :timed-initial-literals :negative-preconditions :equality :time)
  (:types satellite target station attitude)
  (:predicates
    (sunlit ?s - satellite) (alive ?s - satellite)
    (pointing ?s - satellite ?a - attitude) (seen-from ?t - target ?a - attitude)
    (camera-on ?s - satellite) (camera-cold ?s - satellite) (camera-free ?s - satellite)
    (over ?s - satellite ?t - target) (imaged ?t - target)
    (in-view ?s - satellite ?g - station) (dish-free ?g - station) (radio-free ?s - satellite))
  (:functions
    (charge ?s - satellite) (capacity ?s - satellite) (panels ?s - satellite)
    (draw ?s - satellite)             ; the sum of the loads that are on
    (buffer ?s - satellite) (memory ?s - satellite)
    (roll ?a - attitude) (exposure ?t - target) (link-rate ?g - station) (fee ?g - station) (fees))

  (:process generate
    :parameters (?s - satellite)
    :precondition (and (sunlit ?s) (< (charge ?s) (capacity ?s)))
    :effect (increase (charge ?s) (* #t (/ (panels ?s) 60))))

  (:process consume
    :parameters (?s - satellite)
    :precondition (alive ?s)
    :effect (decrease (charge ?s) (* #t (/ (draw ?s) 60))))

  (:event safe-mode
    :parameters (?s - satellite)
    :precondition (and (alive ?s) (< (charge ?s) (* 0.3 (capacity ?s))))
    :effect (not (alive ?s)))

  (:durative-action slew
    :parameters (?s - satellite ?a ?b - attitude)
    :duration (= ?duration (+ 1 (/ (abs (- (roll ?a) (roll ?b))) 20)))
    :condition (and (at start (pointing ?s ?a)) (at start (not (= ?a ?b))))
    :effect (and (at start (not (pointing ?s ?a))) (at start (increase (draw ?s) 30))
                 (at end (pointing ?s ?b)) (at end (decrease (draw ?s) 30))))

  ; The detector's cooler runs until the camera is switched off.
  (:durative-action start-camera
    :parameters (?s - satellite)
    :duration (= ?duration 5)
    :condition (at start (not (camera-on ?s)))
    :effect (and (at start (camera-on ?s)) (at start (increase (draw ?s) 45)) (at end (camera-cold ?s))))

  (:action stop-camera
    :parameters (?s - satellite)
    :precondition (camera-cold ?s)
    :effect (and (not (camera-on ?s)) (not (camera-cold ?s)) (decrease (draw ?s) 45)))

  (:durative-action image
    :parameters (?s - satellite ?t - target ?a - attitude)
    :duration (= ?duration (exposure ?t))
    :condition (and (at start (seen-from ?t ?a)) (at start (camera-free ?s))
                    (over all (pointing ?s ?a)) (over all (camera-cold ?s)) (over all (over ?s ?t))
                    (over all (<= (buffer ?s) (memory ?s))))
    :effect (and (at start (not (camera-free ?s))) (at start (increase (draw ?s) 60))
                 (increase (buffer ?s) (* #t 6))
                 (at end (decrease (draw ?s) 60)) (at end (camera-free ?s)) (at end (imaged ?t))))

  (:durative-action downlink
    :parameters (?s - satellite ?g - station)
    :duration (and (>= ?duration 0.5) (<= ?duration 12))
    :condition (and (at start (radio-free ?s)) (at start (dish-free ?g))
                    (over all (in-view ?s ?g)) (over all (>= (buffer ?s) 0)))
    :effect (and (at start (not (radio-free ?s))) (at start (not (dish-free ?g))) (at start (increase (draw ?s) 80))
                 (decrease (buffer ?s) (* #t (link-rate ?g)))
                 (at end (increase (fees) (+ 5 (* ?duration (fee ?g)))))
                 (at end (decrease (draw ?s) 80)) (at end (radio-free ?s)) (at end (dish-free ?g)))))
