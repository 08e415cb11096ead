; 3 vans, 6 rounds, 2 sockets. Time 0 is midnight.
(define (problem vans-1) (:domain vans)
  (:objects van1 van2 van3 - van
            round1 round2 round3 round4 round5 round6 - round)
  (:init
    (dock-free) (= (sockets) 2) (= (charging-load) 0) (= (site-limit) 40) (= (cost) 0)
    (= (tariff) 0.12) (at 6 (= (tariff) 0.24)) (at 16 (= (tariff) 0.36)) (at 22 (= (tariff) 0.12))
    (= (building-load) 8) (at 5 (= (building-load) 20)) (at 19 (= (building-load) 8))
    (in-depot van1) (unplugged van1) (empty van1) (= (energy van1) 24) (= (capacity van1) 60) (= (most-power van1) 50)
    (in-depot van2) (unplugged van2) (empty van2) (= (energy van2) 18) (= (capacity van2) 75) (= (most-power van2) 22)
    (in-depot van3) (unplugged van3) (empty van3) (= (energy van3) 18) (= (capacity van3) 60) (= (most-power van3) 22)
    (at 7 (sorted round1)) (in-time round1) (at 12.5 (not (in-time round1))) (= (hours round1) 4) (= (draw round1) 9)
    (at 7.25 (sorted round2)) (in-time round2) (at 12 (not (in-time round2))) (= (hours round2) 3.5) (= (draw round2) 8)
    (at 7.5 (sorted round3)) (in-time round3) (at 12 (not (in-time round3))) (= (hours round3) 3) (= (draw round3) 7)
    (at 14 (sorted round4)) (in-time round4) (at 18.5 (not (in-time round4))) (= (hours round4) 3) (= (draw round4) 8)
    (at 14.25 (sorted round5)) (in-time round5) (at 19.5 (not (in-time round5))) (= (hours round5) 4) (= (draw round5) 9)
    (at 14.5 (sorted round6)) (in-time round6) (at 19 (not (in-time round6))) (= (hours round6) 3) (= (draw round6) 8))
  (:goal (and
    (driven round1) (driven round2) (driven round3) (driven round4) (driven round5) (driven round6)))
  (:metric minimize (cost)))
