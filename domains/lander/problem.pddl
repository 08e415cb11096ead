(define (problem last-hundred-metres)
  (:domain lander)
  (:init
    (= (height) 100) (= (descent-speed) 5) (= (fuel) 30)
    (= (dry-mass) 200) (= (gravity) 1.62) (= (thrust) 900) (= (burn-rate) 2) (= (safe-speed) 2))
  (:goal (landed))
  (:metric minimize (total-time)))
