(define (problem green-tea)
  (:domain kettle)
  (:init
    (= (temperature) 20)
    (= (room-temperature) 20)
    (= (heating-rate) 0.9)
    (= (loss-rate) 0.002))
  (:goal (tea-made))
  (:metric minimize (total-time)))
