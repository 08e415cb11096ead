; Brews: 7. Kettles: 2. Fermenters: 4. Days: 10. Every vessel ends clean.
(define (problem brewery-2) (:domain brewery)
  (:objects stout1 stout2 pale3 wheat4 wheat5 wheat6 wheat7 - brew
            kettle1 kettle2 - kettle
            fermenter1 fermenter2 fermenter3 fermenter4 - fermenter)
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
    (at 198 (day-shift)) (at 212 (not (day-shift))) (at 199 (= (tariff) 0.22)) (at 208 (= (tariff) 0.38)) (at 213 (= (tariff) 0.12))
    (at 222 (day-shift)) (at 236 (not (day-shift))) (at 223 (= (tariff) 0.22)) (at 232 (= (tariff) 0.38)) (at 237 (= (tariff) 0.12))
    (clean kettle1) (unattended kettle1) (= (wort kettle1) 18) (= (heat-capacity kettle1) 5)
    (clean kettle2) (unattended kettle2) (= (wort kettle2) 18) (= (heat-capacity kettle2) 6)
    (clean fermenter1) (clean fermenter2) (clean fermenter3) (clean fermenter4)
    (planned stout1) (= (boil-time stout1) 1.5) (= (extract stout1) 15) (= (limit-extract stout1) 4) (= (vigour stout1) 0.055)
    (planned stout2) (= (boil-time stout2) 1.5) (= (extract stout2) 15) (= (limit-extract stout2) 4) (= (vigour stout2) 0.055)
    (planned pale3) (= (boil-time pale3) 1) (= (extract pale3) 12) (= (limit-extract pale3) 2.5) (= (vigour pale3) 0.07)
    (planned wheat4) (= (boil-time wheat4) 1) (= (extract wheat4) 12) (= (limit-extract wheat4) 3) (= (vigour wheat4) 0.09)
    (planned wheat5) (= (boil-time wheat5) 1) (= (extract wheat5) 12) (= (limit-extract wheat5) 3) (= (vigour wheat5) 0.09)
    (planned wheat6) (= (boil-time wheat6) 1) (= (extract wheat6) 12) (= (limit-extract wheat6) 3) (= (vigour wheat6) 0.09)
    (planned wheat7) (= (boil-time wheat7) 1) (= (extract wheat7) 12) (= (limit-extract wheat7) 3) (= (vigour wheat7) 0.09))
  (:goal (and
    (kegged stout1) (kegged stout2) (kegged pale3) (kegged wheat4) (kegged wheat5) (kegged wheat6) (kegged wheat7) (clean kettle1)
    (clean kettle2) (clean fermenter1) (clean fermenter2) (clean fermenter3) (clean fermenter4)))
  (:constraints (and
    (forall (?k - kettle) (always-within 4 (soiled ?k) (clean ?k))) (forall (?b - brew) (always-within 36 (fermented ?b) (kegged ?b)))))
  (:metric minimize (+ (cost) (* 5 (total-time)))))
