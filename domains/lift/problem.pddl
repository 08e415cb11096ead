(define (problem eighth-floor)
  (:domain lift)
  (:init
    (= (height) 0) (= (speed) 0) (= (pull) 0)
    (= (top) 40) (= (top-speed) 3.5) (= (floor-height) 24))
  (:goal (and (parked) (not (crashed))))
  (:metric minimize (total-time)))
