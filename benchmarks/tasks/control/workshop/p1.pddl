; 2 orders, 9 materials, 3 levels of blending, 2 vessels.
(define (problem workshop-1) (:domain workshop)
  (:objects raw1 raw2 raw3 raw4 - raw
            paste1 paste2 base1 base2 paint1 - material
            supplier1 supplier2 - supplier
            works customer1 - place
            vessel1 vessel2 - vessel
            order1 order2 - order)
  (:init
    (van-at works) (van-free) (= (spent) 0) (= (budget) 900) (= (least-lot) 25) (= (largest-lot) 300)
    (= (stock raw1) 0) (= (stock raw2) 0) (= (stock raw3) 0) (= (stock raw4) 0) (= (stock paste1) 0) (= (stock paste2) 0)
      (= (stock base1) 0) (= (stock base2) 0) (= (stock paint1) 0)
    (sells supplier2 raw1) (= (price supplier2 raw1) 2.1) (= (supply supplier2 raw1) 150)
      (sells supplier1 raw1) (= (price supplier1 raw1) 1.6) (= (supply supplier1 raw1) 150)
    (sells supplier2 raw2) (= (price supplier2 raw2) 3.9) (= (supply supplier2 raw2) 100)
      (sells supplier1 raw2) (= (price supplier1 raw2) 2.1) (= (supply supplier1 raw2) 100)
    (sells supplier1 raw3) (= (price supplier1 raw3) 1.1) (= (supply supplier1 raw3) 150)
      (sells supplier2 raw3) (= (price supplier2 raw3) 2.6) (= (supply supplier2 raw3) 100)
    (sells supplier1 raw4) (= (price supplier1 raw4) 3.4) (= (supply supplier1 raw4) 150)
      (sells supplier2 raw4) (= (price supplier2 raw4) 2.1) (= (supply supplier2 raw4) 100)
    (recipe paste1 raw1 raw2) (= (share paste1 raw1) 0.8) (= (share paste1 raw2) 0.2) (suits vessel1 paste1)
    (recipe paste2 raw4 raw3) (= (share paste2 raw4) 0.5) (= (share paste2 raw3) 0.5) (suits vessel1 paste2)
    (recipe base1 paste1 paste2) (= (share base1 paste1) 0.6) (= (share base1 paste2) 0.5) (suits vessel1 base1)
    (recipe base2 paste1 raw2) (= (share base2 paste1) 0.5) (= (share base2 raw2) 0.6) (suits vessel2 base2)
    (recipe paint1 base1 base2) (= (share paint1 base1) 0.6) (= (share paint1 base2) 0.4) (suits vessel2 paint1)
    (idle vessel1) (= (least-batch vessel1) 20) (= (volume vessel1) 300) (= (set-up vessel1) 1) (= (hours-per-kg vessel1) 0.008)
    (idle vessel2) (= (least-batch vessel2) 20) (= (volume vessel2) 250) (= (set-up vessel2) 0.5) (= (hours-per-kg vessel2) 0.008)
    (pending order1) (wants order1 paint1 customer1) (= (quantity order1) 150)
    (pending order2) (wants order2 paint1 customer1) (= (quantity order2) 150))
  (:goal (and
    (filled order1) (filled order2) (van-at works)))
  (:metric minimize (+ (total-time) (* 0.01 (spent)))))
