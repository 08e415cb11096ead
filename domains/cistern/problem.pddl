(define (problem fill-up)
  (:domain cistern)
  (:init (= (level) 4) (= (inflow) 2))
  (:goal (and (>= (level) 60) (not (running)))))
