; Trucks: 2. Faces: 1. The crusher runs from 30 to 130, and the next shift needs 60 tonnes in the hopper.
(define (problem mine-1) (:domain mine)
  (:objects truck1 truck2 - truck
            face1 - face)
  (:init
    (tip-free) (pump-free) (= (hopper) 120) (= (throughput) 3.5) (= (diesel) 0) (at 30 (crushing)) (at 130 (not (crushing)))
      (at 130 (shift-over))
    (at truck1 yard) (ready truck1) (empty truck1) (= (tare truck1) 70) (= (payload truck1) 100) (= (aboard truck1) 0) (= (fuel truck1) 120)
      (= (tank truck1) 300)
    (at truck2 yard) (ready truck2) (empty truck2) (= (tare truck2) 60) (= (payload truck2) 80) (= (aboard truck2) 0) (= (fuel truck2) 200)
      (= (tank truck2) 300)
    (shovel-free face1) (safe face1) (= (broken face1) 600) (= (dig-rate face1) 20)
    (ramp yard tip) (= (length yard tip) 1) (= (resistance yard tip) 0.01)
    (ramp tip yard) (= (length tip yard) 1) (= (resistance tip yard) 0.01)
    (ramp face1 tip) (= (length face1 tip) 2.5) (= (resistance face1 tip) 0.025)
    (ramp tip face1) (= (length tip face1) 2.5) (= (resistance tip face1) 0.008)
    (ramp yard face1) (= (length yard face1) 3) (= (resistance yard face1) 0.008))
  (:goal (and
    (shift-over) (>= (hopper) 60) (at truck1 yard) (at truck2 yard)))
  (:constraints (and
    (hold-during 30 130 (>= (hopper) 20)) (always (<= (hopper) 240)) (forall (?t - truck) (always (>= (fuel ?t) 15)))))
  (:metric minimize (diesel)))
