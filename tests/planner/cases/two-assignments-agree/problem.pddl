(define (problem one-gauge)
  (:domain gauges)
  (:init (= (shown) 0) (= (measured) 0))
  (:goal (calibrated)))
