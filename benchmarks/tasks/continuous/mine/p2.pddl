; Trucks: 3. Faces: 2. The crusher runs from 30 to 220, and the next shift needs 60 tonnes in the hopper.
(define (problem mine-2) (:domain mine)
  (:objects truck1 truck2 truck3 - truck
            face1 face2 - face)
  (:init
    (tip-free) (pump-free) (= (hopper) 120) (= (throughput) 5) (= (diesel) 0) (at 30 (crushing)) (at 220 (not (crushing)))
      (at 220 (shift-over))
    (at truck1 yard) (ready truck1) (empty truck1) (= (tare truck1) 70) (= (payload truck1) 100) (= (aboard truck1) 0) (= (fuel truck1) 160)
      (= (tank truck1) 300)
    (at truck2 yard) (ready truck2) (empty truck2) (= (tare truck2) 60) (= (payload truck2) 80) (= (aboard truck2) 0) (= (fuel truck2) 120)
      (= (tank truck2) 300)
    (at truck3 yard) (ready truck3) (empty truck3) (= (tare truck3) 70) (= (payload truck3) 100) (= (aboard truck3) 0) (= (fuel truck3) 200)
      (= (tank truck3) 300)
    (shovel-free face1) (safe face1) (= (broken face1) 700) (= (dig-rate face1) 20) (at 70 (not (safe face1))) (at 95 (safe face1))
    (shovel-free face2) (safe face2) (= (broken face2) 700) (= (dig-rate face2) 25) (at 130 (not (safe face2))) (at 155 (safe face2))
    (ramp yard tip) (= (length yard tip) 1) (= (resistance yard tip) 0.01)
    (ramp tip yard) (= (length tip yard) 1) (= (resistance tip yard) 0.01)
    (ramp face1 tip) (= (length face1 tip) 2.5) (= (resistance face1 tip) 0.025)
    (ramp tip face1) (= (length tip face1) 2.5) (= (resistance tip face1) 0.008)
    (ramp yard face1) (= (length yard face1) 3) (= (resistance yard face1) 0.008)
    (ramp face2 tip) (= (length face2 tip) 3.25) (= (resistance face2 tip) 0.025)
    (ramp tip face2) (= (length tip face2) 3.25) (= (resistance tip face2) 0.008)
    (ramp yard face2) (= (length yard face2) 3.75) (= (resistance yard face2) 0.008))
  (:goal (and
    (shift-over) (>= (hopper) 60) (at truck1 yard) (at truck2 yard) (at truck3 yard)))
  (:constraints (and
    (hold-during 30 220 (>= (hopper) 20)) (always (<= (hopper) 260)) (forall (?t - truck) (always (>= (fuel ?t) 15)))))
  (:metric minimize (diesel)))
