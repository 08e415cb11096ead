(define (problem winter) (:domain outbreak)
  (:init (= (susceptible) 0.99) (= (ill) 0.002) (= (contact) 0.15) (= (school-contact) 0.25) (= (recovery) 0.2)
         (= (close-at) 0.03) (= (open-at) 0.01) (= (vaccination) 0.008))
  (:goal (<= (ill) 0.01)))
