; 4 fields on 1 mains through a dry spell of 96 hours.
(define (problem irrigation-1) (:domain irrigation)
  (:objects field1 field2 field3 field4 - field
            main1 - main)
  (:init
    (= (cost) 0) (= (pond) 360) (= (pond-size) 600) (= (borehole-flow) 80) (= (evaporation) 0.1) (= (tariff) 0.05) (at 96 (spell-over)) (= (spare main1) 130)
    (at 7 (= (evaporation) 0.55)) (at 7 (= (tariff) 0.12)) (at 19 (= (evaporation) 0.1)) (at 19 (= (tariff) 0.05))
    (at 31 (= (evaporation) 0.55)) (at 31 (= (tariff) 0.12)) (at 43 (= (evaporation) 0.1)) (at 43 (= (tariff) 0.05))
    (at 55 (= (evaporation) 0.55)) (at 55 (= (tariff) 0.12)) (at 67 (= (evaporation) 0.1)) (at 67 (= (tariff) 0.05))
    (at 79 (= (evaporation) 0.55)) (at 79 (= (tariff) 0.12)) (at 91 (= (evaporation) 0.1)) (at 91 (= (tariff) 0.05))
    (fed-by field1 main1) (= (water field1) 34) (= (wilting-point field1) 18) (= (saturation field1) 42) (= (crop-factor field1) 1.15) (= (area field1) 3) (= (flow field1) 60) (at 80 (crew-in field1)) (at 88 (not (crew-in field1)))
    (fed-by field2 main1) (= (water field2) 32) (= (wilting-point field2) 18) (= (saturation field2) 42) (= (crop-factor field2) 1) (= (area field2) 3) (= (flow field2) 80) (at 56 (crew-in field2)) (at 64 (not (crew-in field2)))
    (fed-by field3 main1) (= (water field3) 31) (= (wilting-point field3) 18) (= (saturation field3) 42) (= (crop-factor field3) 1.15) (= (area field3) 2) (= (flow field3) 60) (at 80 (crew-in field3)) (at 88 (not (crew-in field3)))
    (fed-by field4 main1) (= (water field4) 26) (= (wilting-point field4) 18) (= (saturation field4) 42) (= (crop-factor field4) 1) (= (area field4) 4) (= (flow field4) 50) (at 56 (crew-in field4)) (at 64 (not (crew-in field4))))
  (:goal (and
    (signed-off) (not (pond-fault))
    (not (damaged field1)) (not (watering field1)) (>= (water field1) 21)
    (not (damaged field2)) (not (watering field2)) (>= (water field2) 21)
    (not (damaged field3)) (not (watering field3)) (>= (water field3) 21)
    (not (damaged field4)) (not (watering field4)) (>= (water field4) 21)))
  (:metric minimize (cost)))
