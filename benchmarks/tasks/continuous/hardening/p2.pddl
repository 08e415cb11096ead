; 3 furnaces of two places, 1 oil baths, 11 parts. The furnaces end switched off.
(define (problem hardening-2) (:domain hardening)
  (:objects furnace1 furnace2 furnace3 - furnace
            bath1 - bath
            part1 part2 part3 part4 part5 part6 part7 part8 part9 part10 part11 - part
            high low - programme)
  (:init
    (loader-free) (= (energy) 0) (= (level high) 860) (= (level low) 565)
    (= (temp furnace1) 450) (= (setpoint furnace1) 0) (= (ramp furnace1) 10) (= (loss furnace1) 0.004) (= (power furnace1) 120) (= (room furnace1) 2)
    (= (temp furnace2) 200) (= (setpoint furnace2) 0) (= (ramp furnace2) 8) (= (loss furnace2) 0.004) (= (power furnace2) 96) (= (room furnace2) 2)
    (= (temp furnace3) 200) (= (setpoint furnace3) 0) (= (ramp furnace3) 10) (= (loss furnace3) 0.004) (= (power furnace3) 120) (= (room furnace3) 2)
    (bath-free bath1) (= (oil bath1) 45) (= (cooler bath1) 0.6)
    (on-floor part1) (arrived part1) (in-time part1) (at 210 (not (in-time part1))) (= (core part1) 20) (= (uptake part1) 0.08) (= (hot-soak part1) 40) (= (temper-soak part1) 25) (= (oil-rise part1) 16)
    (on-floor part2) (arrived part2) (in-time part2) (at 270 (not (in-time part2))) (= (core part2) 20) (= (uptake part2) 0.06) (= (hot-soak part2) 40) (= (temper-soak part2) 45) (= (oil-rise part2) 20)
    (on-floor part3) (arrived part3) (in-time part3) (at 300 (not (in-time part3))) (= (core part3) 20) (= (uptake part3) 0.11) (= (hot-soak part3) 20) (= (temper-soak part3) 25) (= (oil-rise part3) 20)
    (on-floor part4) (at 105 (arrived part4)) (in-time part4) (at 360 (not (in-time part4))) (= (core part4) 20) (= (uptake part4) 0.06) (= (hot-soak part4) 40) (= (temper-soak part4) 35) (= (oil-rise part4) 12)
    (on-floor part5) (at 105 (arrived part5)) (in-time part5) (at 360 (not (in-time part5))) (= (core part5) 20) (= (uptake part5) 0.11) (= (hot-soak part5) 30) (= (temper-soak part5) 45) (= (oil-rise part5) 16)
    (on-floor part6) (at 105 (arrived part6)) (in-time part6) (at 480 (not (in-time part6))) (= (core part6) 20) (= (uptake part6) 0.08) (= (hot-soak part6) 20) (= (temper-soak part6) 35) (= (oil-rise part6) 12)
    (on-floor part7) (at 210 (arrived part7)) (in-time part7) (at 480 (not (in-time part7))) (= (core part7) 20) (= (uptake part7) 0.08) (= (hot-soak part7) 30) (= (temper-soak part7) 45) (= (oil-rise part7) 20)
    (on-floor part8) (at 210 (arrived part8)) (in-time part8) (at 510 (not (in-time part8))) (= (core part8) 20) (= (uptake part8) 0.11) (= (hot-soak part8) 40) (= (temper-soak part8) 25) (= (oil-rise part8) 20)
    (on-floor part9) (at 210 (arrived part9)) (in-time part9) (at 540 (not (in-time part9))) (= (core part9) 20) (= (uptake part9) 0.11) (= (hot-soak part9) 40) (= (temper-soak part9) 25) (= (oil-rise part9) 12)
    (on-floor part10) (at 315 (arrived part10)) (in-time part10) (at 600 (not (in-time part10))) (= (core part10) 20) (= (uptake part10) 0.06) (= (hot-soak part10) 40) (= (temper-soak part10) 45) (= (oil-rise part10) 12)
    (on-floor part11) (at 315 (arrived part11)) (in-time part11) (at 630 (not (in-time part11))) (= (core part11) 20) (= (uptake part11) 0.08) (= (hot-soak part11) 30) (= (temper-soak part11) 45) (= (oil-rise part11) 16))
  (:goal (and
    (finished part1) (finished part2) (finished part3) (finished part4) (finished part5) (finished part6) (finished part7) (finished part8) (finished part9) (finished part10) (finished part11)
    (not (heating furnace1)) (not (holding furnace1)) (not (heating furnace2)) (not (holding furnace2)) (not (heating furnace3)) (not (holding furnace3))))
  (:metric minimize (+ (total-time) (* 0.3 (energy)))))
