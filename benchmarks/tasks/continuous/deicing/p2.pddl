; Flights: 6. Pads, each with a rig: 2. The runway closes to be swept.
(define (problem deicing-2) (:domain deicing)
  (:objects flight1 flight2 flight3 flight4 flight5 flight6 - aircraft
            rig1 rig2 - rig
            pad1 pad2 - pad
            store1 - store)
  (:init
    (= (delay) 0) (= (burnt) 0) (= (bowsers) 2) (= (snowfall) 1) (at 70 (= (snowfall) 1.6)) (at 130 (= (snowfall) 2))
    (runway-open) (at 95 (not (runway-open))) (at 110 (runway-open))
    (= (taxi-in pad1) 5) (= (taxi-out pad1) 6) (parked rig1 pad1) (= (fluid rig1) 1200) (= (tank rig1) 1800) (= (nozzle rig1) 75)
    (= (taxi-in pad2) 6) (= (taxi-out pad2) 5) (parked rig2 pad2) (= (fluid rig2) 1500) (= (tank rig2) 1800) (= (nozzle rig2) 75)
    (at 3 (on-stand flight1)) (at 65 (due flight1)) (slot-open flight1) (at 105 (not (slot-open flight1))) (= (fuel flight1) 1.8)
      (= (trip-fuel flight1) 9) (= (tankage flight1) 19) (= (idle-burn flight1) 0.015) (= (cabin-time flight1) 20) (= (spray-time flight1) 8)
      (= (wake-time flight1) 2) (= (holdover flight1) 0)
    (at 12 (on-stand flight2)) (at 100 (due flight2)) (slot-open flight2) (at 140 (not (slot-open flight2))) (= (fuel flight2) 7.5)
      (= (trip-fuel flight2) 22) (= (tankage flight2) 60) (= (idle-burn flight2) 0.03) (= (cabin-time flight2) 30) (= (spray-time flight2) 12)
      (= (wake-time flight2) 3) (= (holdover flight2) 0)
    (at 20 (on-stand flight3)) (at 80 (due flight3)) (slot-open flight3) (at 120 (not (slot-open flight3))) (= (fuel flight3) 2.7)
      (= (trip-fuel flight3) 11) (= (tankage flight3) 19) (= (idle-burn flight3) 0.015) (= (cabin-time flight3) 20) (= (spray-time flight3) 8)
      (= (wake-time flight3) 2) (= (holdover flight3) 0)
    (at 31 (on-stand flight4)) (at 75 (due flight4)) (slot-open flight4) (at 135 (not (slot-open flight4))) (= (fuel flight4) 2.4)
      (= (trip-fuel flight4) 6) (= (tankage flight4) 12) (= (idle-burn flight4) 0.01) (= (cabin-time flight4) 15) (= (spray-time flight4) 6)
      (= (wake-time flight4) 2) (= (holdover flight4) 0)
    (at 42 (on-stand flight5)) (at 100 (due flight5)) (slot-open flight5) (at 140 (not (slot-open flight5))) (= (fuel flight5) 3)
      (= (trip-fuel flight5) 9) (= (tankage flight5) 19) (= (idle-burn flight5) 0.015) (= (cabin-time flight5) 20) (= (spray-time flight5) 8)
      (= (wake-time flight5) 2) (= (holdover flight5) 0)
    (at 47 (on-stand flight6)) (at 135 (due flight6)) (slot-open flight6) (at 175 (not (slot-open flight6))) (= (fuel flight6) 6.9)
      (= (trip-fuel flight6) 22) (= (tankage flight6) 60) (= (idle-burn flight6) 0.03) (= (cabin-time flight6) 30) (= (spray-time flight6) 12)
      (= (wake-time flight6) 3) (= (holdover flight6) 0))
  (:goal (and
    (forall (?a - aircraft) (airborne ?a))))
  (:metric minimize (+ (delay) (* 50 (burnt)))))
