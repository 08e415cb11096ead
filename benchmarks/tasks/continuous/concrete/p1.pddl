; 2 trucks, 2 pours of 4 loads in all. The trucks end washed, where they began.
(define (problem concrete-1) (:domain concrete)
  (:objects truck1 truck2 - truck
            plant1 - plant
            site1 site2 - site)
  (:init
    (= (clock) 0) (= (driven) 0) (= (working-life) 90) (= (joint-limit) 30)
    (chute-free plant1) (= (sockets plant1) 1)
    (at truck1 plant1) (free truck1) (washed truck1) (= (drum truck1) 8) (= (battery truck1) 110) (= (battery-size truck1) 180)
      (= (batched-at truck1) 0)
    (at truck2 plant1) (free truck2) (washed truck2) (= (drum truck2) 8) (= (battery truck2) 110) (= (battery-size truck2) 180)
      (= (batched-at truck2) 0)
    (pump-free site1) (= (outstanding site1) 15) (= (pour-rate site1) 0.64) (= (opens site1) 30) (= (closes site1) 120)
      (= (last-poured site1) 0)
    (pump-free site2) (= (outstanding site2) 13) (= (pour-rate site2) 0.64) (= (opens site2) 90) (= (closes site2) 180)
      (= (last-poured site2) 0)
    (= (journey plant1 site1) 9) (= (journey plant1 site2) 21)
    (= (journey site1 plant1) 9) (= (journey site1 site2) 23)
    (= (journey site2 plant1) 21) (= (journey site2 site1) 23))
  (:goal (and
    (<= (outstanding site1) 0) (<= (outstanding site2) 0) (at truck1 plant1) (at truck2 plant1) (washed truck1) (washed truck2)))
  (:metric minimize (+ (total-time) (driven))))
