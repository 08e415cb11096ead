(define (problem magazine-1) (:domain magazine)
  (:objects s1 s2 s3 s4 - slot t1 t2 t3 t4 t5 t6 t7 t8 - tool
    p1 p2 p3 p4 p5 p6 p7 p8 - part)
  (:init (= (total-cost) 0)
    (vacant s1) (vacant s2) (vacant s3)
    (vacant s4) (shelved t1) (= (mounting-time t1) 4) (shelved t2) (= (mounting-time t2) 3)
    (shelved t3) (= (mounting-time t3) 6) (shelved t4) (= (mounting-time t4) 3) (shelved t5) (= (mounting-time t5) 9)
    (shelved t6) (= (mounting-time t6) 9) (shelved t7) (= (mounting-time t7) 9) (shelved t8) (= (mounting-time t8) 8)
    (needs p1 t4 t1 t8) (needs p2 t1 t7 t4) (needs p3 t7 t5 t1)
    (needs p4 t8 t3 t6) (needs p5 t4 t5 t1) (needs p6 t6 t1 t7)
    (needs p7 t1 t6 t5) (needs p8 t1 t4 t6))
  (:goal (and
    (milled p1) (milled p2) (milled p3) (milled p4) (milled p5) (milled p6) (milled p7) (milled p8)))
  (:metric minimize (total-cost)))
