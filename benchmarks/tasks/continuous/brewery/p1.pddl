; Brews: 3. Kettles: 1. Fermenters: 2. Days: 8. Every vessel ends clean.
(define (problem brewery-1) (:domain brewery)
  (:objects pale1 wheat2 wheat3 - brew
            kettle1 - kettle
            fermenter1 fermenter2 - fermenter)
  (:init
    (chiller-free) (rinser-free) (line-free) (= (boiler) 150) (= (valves-open) 0) (= (cost) 0) (= (tariff) 0.12)
    (at 6 (day-shift)) (at 20 (not (day-shift))) (at 7 (= (tariff) 0.22)) (at 16 (= (tariff) 0.38)) (at 21 (= (tariff) 0.12))
    (at 30 (day-shift)) (at 44 (not (day-shift))) (at 31 (= (tariff) 0.22)) (at 40 (= (tariff) 0.38)) (at 45 (= (tariff) 0.12))
    (at 54 (day-shift)) (at 68 (not (day-shift))) (at 55 (= (tariff) 0.22)) (at 64 (= (tariff) 0.38)) (at 69 (= (tariff) 0.12))
    (at 78 (day-shift)) (at 92 (not (day-shift))) (at 79 (= (tariff) 0.22)) (at 88 (= (tariff) 0.38)) (at 93 (= (tariff) 0.12))
    (at 102 (day-shift)) (at 116 (not (day-shift))) (at 103 (= (tariff) 0.22)) (at 112 (= (tariff) 0.38)) (at 117 (= (tariff) 0.12))
    (at 126 (day-shift)) (at 140 (not (day-shift))) (at 127 (= (tariff) 0.22)) (at 136 (= (tariff) 0.38)) (at 141 (= (tariff) 0.12))
    (at 150 (day-shift)) (at 164 (not (day-shift))) (at 151 (= (tariff) 0.22)) (at 160 (= (tariff) 0.38)) (at 165 (= (tariff) 0.12))
    (at 174 (day-shift)) (at 188 (not (day-shift))) (at 175 (= (tariff) 0.22)) (at 184 (= (tariff) 0.38)) (at 189 (= (tariff) 0.12))
    (clean kettle1) (unattended kettle1) (= (wort kettle1) 18) (= (heat-capacity kettle1) 5)
    (clean fermenter1) (clean fermenter2)
    (planned pale1) (= (boil-time pale1) 1) (= (extract pale1) 12) (= (limit-extract pale1) 2.5) (= (vigour pale1) 0.07)
    (planned wheat2) (= (boil-time wheat2) 1) (= (extract wheat2) 12) (= (limit-extract wheat2) 3) (= (vigour wheat2) 0.09)
    (planned wheat3) (= (boil-time wheat3) 1) (= (extract wheat3) 12) (= (limit-extract wheat3) 3) (= (vigour wheat3) 0.09))
  (:goal (and
    (kegged pale1) (kegged wheat2) (kegged wheat3) (clean kettle1) (clean fermenter1) (clean fermenter2)))
  (:constraints (and
    (forall (?k - kettle) (always-within 4 (soiled ?k) (clean ?k))) (forall (?b - brew) (always-within 36 (fermented ?b) (kegged ?b)))))
  (:metric minimize (+ (cost) (* 5 (total-time)))))
