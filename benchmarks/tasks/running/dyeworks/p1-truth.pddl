; The vat of woad has lost some of its lagging.
(define (problem five-bolts) (:domain dyeworks)
  (:objects woad madder - vat b1 b2 b3 b4 b5 - bolt)
  (:init (steam-free) (dyer-free)
         (sound woad) (vacant woad) (= (heat woad) 20) (= (coil woad) 4) (= (leak woad) 0.02)
         (sound madder) (vacant madder) (= (heat madder) 35) (= (coil madder) 3) (= (leak madder) 0.01)
         (meant-for b1 woad) (meant-for b2 madder) (meant-for b3 woad) (meant-for b4 madder) (meant-for b5 woad))
  (:goal (and (dyed b1) (dyed b2) (dyed b3) (dyed b4) (dyed b5) (sound woad) (sound madder) (steam-free)))
  (:metric minimize (total-time)))
