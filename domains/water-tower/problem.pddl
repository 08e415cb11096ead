; One day. Power is cheap at night and at noon, and the tower must end as full as it began.
(define (problem weekday)
  (:domain water-tower)
  (:objects small large - pump)
  (:init
    (in-service)
    (= (cost) 0)
    (= (volume) 400) (= (reserve) 150) (= (capacity) 900)
    (= (flow small) 90) (= (power small) 20) (= (wear small) 1)
    (= (flow large) 220) (= (power large) 60) (= (wear large) 3)

    (= (demand) 30)
    (at 6 (= (demand) 150))
    (at 9 (= (demand) 80))
    (at 17 (= (demand) 140))
    (at 21 (= (demand) 50))

    (= (price) 0.1)
    (at 6 (= (price) 0.35))
    (at 11 (= (price) 0.15))
    (at 15 (= (price) 0.45))
    (at 22 (= (price) 0.1))

    (at 24 (day-over)))
  (:goal (and (day-over) (in-service) (>= (volume) 400)))
  (:metric minimize (cost)))
