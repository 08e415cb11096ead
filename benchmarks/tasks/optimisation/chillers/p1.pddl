(define (problem chillers-1) (:domain chillers)
 (:objects
  s1 s2 s3 - store)
 (:init
  (= (bill) 0) (= (compressors) 1) (= (tariff) 0.08) (at 24 (day-over)) (at 6 (= (tariff) 0.2))
  (at 10 (= (tariff) 0.13)) (at 16 (= (tariff) 0.32)) (at 20 (= (tariff) 0.13)) (= (degrees s1) -21)
  (= (leak s1) 0.85) (= (pull s1) 3.6) (= (kilowatts s1) 36) (= (degrees s2) -20) (= (leak s2) 1.01)
  (= (pull s2) 4.54) (= (kilowatts s2) 36) (= (degrees s3) -19) (= (leak s3) 0.7) (= (pull s3) 2.29)
  (= (kilowatts s3) 32))
 (:goal (and
  (day-over) (not (spoilt s1)) (not (spoilt s2)) (not (spoilt s3))))
 (:metric minimize (bill)))
