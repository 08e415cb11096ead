; 2 furnaces of two places, 1 oil baths, 4 parts. The furnaces end switched off.
(define (problem hardening-1) (:domain hardening)
  (:objects furnace1 furnace2 - furnace
            bath1 - bath
            part1 part2 part3 part4 - part
            high low - programme)
  (:init
    (loader-free) (= (energy) 0) (= (level high) 860) (= (level low) 565)
    (= (temp furnace1) 350) (= (setpoint furnace1) 0) (= (ramp furnace1) 10) (= (loss furnace1) 0.004) (= (power furnace1) 120) (= (room furnace1) 2)
    (= (temp furnace2) 200) (= (setpoint furnace2) 0) (= (ramp furnace2) 10) (= (loss furnace2) 0.004) (= (power furnace2) 120) (= (room furnace2) 2)
    (bath-free bath1) (= (oil bath1) 45) (= (cooler bath1) 0.6)
    (on-floor part1) (arrived part1) (in-time part1) (at 210 (not (in-time part1))) (= (core part1) 20) (= (uptake part1) 0.11) (= (hot-soak part1) 30) (= (temper-soak part1) 35) (= (oil-rise part1) 20)
    (on-floor part2) (arrived part2) (in-time part2) (at 270 (not (in-time part2))) (= (core part2) 20) (= (uptake part2) 0.06) (= (hot-soak part2) 40) (= (temper-soak part2) 35) (= (oil-rise part2) 16)
    (on-floor part3) (arrived part3) (in-time part3) (at 300 (not (in-time part3))) (= (core part3) 20) (= (uptake part3) 0.11) (= (hot-soak part3) 30) (= (temper-soak part3) 35) (= (oil-rise part3) 12)
    (on-floor part4) (at 90 (arrived part4)) (in-time part4) (at 390 (not (in-time part4))) (= (core part4) 20) (= (uptake part4) 0.06) (= (hot-soak part4) 40) (= (temper-soak part4) 35) (= (oil-rise part4) 16))
  (:goal (and
    (finished part1) (finished part2) (finished part3) (finished part4)
    (not (heating furnace1)) (not (holding furnace1)) (not (heating furnace2)) (not (holding furnace2))))
  (:metric minimize (+ (total-time) (* 0.3 (energy)))))
