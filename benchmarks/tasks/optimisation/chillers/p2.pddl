(define (problem chillers-2) (:domain chillers)
 (:objects
  s1 s2 s3 s4 s5 s6 s7 s8 - store)
 (:init
  (= (bill) 0) (= (compressors) 3) (= (tariff) 0.08) (at 24 (day-over)) (at 6 (= (tariff) 0.2))
  (at 10 (= (tariff) 0.13)) (at 16 (= (tariff) 0.32)) (at 20 (= (tariff) 0.13)) (= (degrees s1) -19)
  (= (leak s1) 0.99) (= (pull s1) 4.12) (= (kilowatts s1) 31) (= (degrees s2) -21) (= (leak s2) 0.95)
  (= (pull s2) 3.81) (= (kilowatts s2) 39) (= (degrees s3) -23) (= (leak s3) 0.66) (= (pull s3) 2.96)
  (= (kilowatts s3) 41) (= (degrees s4) -20) (= (leak s4) 0.79) (= (pull s4) 3.18) (= (kilowatts s4) 34)
  (= (degrees s5) -22) (= (leak s5) 1.0) (= (pull s5) 3.78) (= (kilowatts s5) 38) (= (degrees s6) -19)
  (= (leak s6) 0.85) (= (pull s6) 3.52) (= (kilowatts s6) 46) (= (degrees s7) -21) (= (leak s7) 0.73)
  (= (pull s7) 2.69) (= (kilowatts s7) 43) (= (degrees s8) -22) (= (leak s8) 0.92) (= (pull s8) 3.36)
  (= (kilowatts s8) 51))
 (:goal (and
  (day-over) (not (spoilt s1)) (not (spoilt s2)) (not (spoilt s3)) (not (spoilt s4)) (not (spoilt s5))
  (not (spoilt s6)) (not (spoilt s7)) (not (spoilt s8))))
 (:metric minimize (bill)))
