; Flights: 3. Pads, each with a rig: 1.
(define (problem deicing-1) (:domain deicing)
  (:objects flight1 flight2 flight3 - aircraft
            rig1 - rig
            pad1 - pad
            store1 - store)
  (:init
    (= (delay) 0) (= (burnt) 0) (= (bowsers) 1) (= (snowfall) 1) (at 70 (= (snowfall) 1.6))
    (runway-open)
    (= (taxi-in pad1) 5) (= (taxi-out pad1) 6) (parked rig1 pad1) (= (fluid rig1) 1200) (= (tank rig1) 1800) (= (nozzle rig1) 75)
    (at 5 (on-stand flight1)) (at 65 (due flight1)) (slot-open flight1) (at 105 (not (slot-open flight1))) (= (fuel flight1) 3)
      (= (trip-fuel flight1) 9) (= (tankage flight1) 19) (= (idle-burn flight1) 0.015) (= (cabin-time flight1) 20) (= (spray-time flight1) 8)
      (= (wake-time flight1) 2) (= (holdover flight1) 0)
    (at 17 (on-stand flight2)) (at 75 (due flight2)) (slot-open flight2) (at 115 (not (slot-open flight2))) (= (fuel flight2) 4.1)
      (= (trip-fuel flight2) 11) (= (tankage flight2) 19) (= (idle-burn flight2) 0.015) (= (cabin-time flight2) 20) (= (spray-time flight2) 8)
      (= (wake-time flight2) 2) (= (holdover flight2) 0)
    (at 30 (on-stand flight3)) (at 125 (due flight3)) (slot-open flight3) (at 165 (not (slot-open flight3))) (= (fuel flight3) 5.2)
      (= (trip-fuel flight3) 22) (= (tankage flight3) 60) (= (idle-burn flight3) 0.03) (= (cabin-time flight3) 30) (= (spray-time flight3) 12)
      (= (wake-time flight3) 3) (= (holdover flight3) 0))
  (:goal (and
    (forall (?a - aircraft) (airborne ?a))))
  (:metric minimize (+ (delay) (* 50 (burnt)))))
