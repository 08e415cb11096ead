; 2 ships, 4 ports, 5 cargoes.
(define (problem coasters-1) (:domain coasters)
  (:objects ship1 ship2 - ship
            port1 port2 port3 port4 - port
            cargo1 cargo2 cargo3 cargo4 cargo5 - cargo)
  (:init
    (= (burnt) 0) (berth-free port1) (berth-free port2) (berth-free port3) (berth-free port4) (barge-free port1) (barge-free port3)
    (in-port ship1 port1) (in-ballast ship1) (= (bunkers ship1) 15) (= (tankage ship1) 35) (= (top-speed ship1) 13) (= (hull ship1) 0.00018)
    (in-port ship2 port2) (in-ballast ship2) (= (bunkers ship2) 18) (= (tankage ship2) 35) (= (top-speed ship2) 14) (= (hull ship2) 0.00020)
    (at 8 (on-quay cargo1 port2)) (consigned cargo1 port1) (= (handling cargo1) 6) (in-time cargo1) (at 52 (not (in-time cargo1)))
    (at 29 (on-quay cargo2 port1)) (consigned cargo2 port3) (= (handling cargo2) 6) (in-time cargo2) (at 102 (not (in-time cargo2)))
    (at 52 (on-quay cargo3 port3)) (consigned cargo3 port2) (= (handling cargo3) 8) (in-time cargo3) (at 120 (not (in-time cargo3)))
    (at 74 (on-quay cargo4 port4)) (consigned cargo4 port3) (= (handling cargo4) 8) (in-time cargo4) (at 132 (not (in-time cargo4)))
    (at 91 (on-quay cargo5 port4)) (consigned cargo5 port1) (= (handling cargo5) 6) (in-time cargo5) (at 160 (not (in-time cargo5)))
    (= (miles port1 port2) 200) (= (miles port1 port3) 319) (= (miles port1 port4) 228)
    (= (miles port2 port1) 200) (= (miles port2 port3) 190) (= (miles port2 port4) 89)
    (= (miles port3 port1) 319) (= (miles port3 port2) 190) (= (miles port3 port4) 124)
    (= (miles port4 port1) 228) (= (miles port4 port2) 89) (= (miles port4 port3) 124))
  (:goal (and
    (landed cargo1) (landed cargo2) (landed cargo3) (landed cargo4) (landed cargo5)))
  (:metric minimize (+ (burnt) (* 0.1 (total-time)))))
