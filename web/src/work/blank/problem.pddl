; The problem gives the objects, the start and the goal.
(define (problem my-problem)
  (:domain my-domain)
  (:objects first second - job)
  (:init (= (cost) 0))
  (:goal (and (done first) (done second)))
  (:metric minimize (cost)))
