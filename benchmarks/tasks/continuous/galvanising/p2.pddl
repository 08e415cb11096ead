; 2 hoists, 2 acid tanks, 6 jigs.
(define (problem galvanising-2) (:domain galvanising)
  (:objects hoist1 hoist2 - hoist
            jig1 jig2 jig3 jig4 jig5 jig6 - jig
            entry out - rack
            degrease acid1 acid2 flux - tank
            pot - kettle)
  (:init
    (over hoist1 entry) (reaches hoist1 entry) (reaches hoist1 degrease) (reaches hoist1 acid1) (reaches hoist1 acid2) (reaches hoist1 flux)
    (over hoist2 flux) (reaches hoist2 flux) (reaches hoist2 pot) (reaches hoist2 out)
    (next entry degrease) (next degrease acid1) (next degrease acid2) (next acid1 flux) (next acid2 flux) (next flux pot) (next pot out) (exit out) (= (zinc pot) 452) (= (burner pot) 0.5)
    (vacant degrease) (wash degrease) (= (dose degrease) 0) (= (strength degrease) 1) (= (wear degrease) 0)
    (vacant acid1) (wash acid1) (= (dose acid1) 0) (= (strength acid1) 1) (= (wear acid1) 0.001)
    (vacant acid2) (wash acid2) (= (dose acid2) 0) (= (strength acid2) 1.1) (= (wear acid2) 0.001)
    (vacant flux) (wash flux) (= (dose flux) 0) (= (strength flux) 1) (= (wear flux) 0)
    (vacant pot) (= (dose pot) 0) (= (strength pot) 1) (= (wear pot) 0)
    (wired jig1 entry) (lorry-waiting jig1) (at 60 (not (lorry-waiting jig1))) (= (chill jig1) 5)
      (= (needed jig1 degrease) 6) (= (tolerated jig1 degrease) 40) (= (needed jig1 acid1) 14) (= (tolerated jig1 acid1) 21) (= (needed jig1 acid2) 14) (= (tolerated jig1 acid2) 21) (= (needed jig1 flux) 3) (= (tolerated jig1 flux) 10) (= (needed jig1 pot) 4) (= (tolerated jig1 pot) 7)
    (wired jig2 entry) (lorry-waiting jig2) (at 90 (not (lorry-waiting jig2))) (= (chill jig2) 5)
      (= (needed jig2 degrease) 6) (= (tolerated jig2 degrease) 40) (= (needed jig2 acid1) 24) (= (tolerated jig2 acid1) 36) (= (needed jig2 acid2) 24) (= (tolerated jig2 acid2) 36) (= (needed jig2 flux) 3) (= (tolerated jig2 flux) 10) (= (needed jig2 pot) 6) (= (tolerated jig2 pot) 9)
    (wired jig3 entry) (lorry-waiting jig3) (at 120 (not (lorry-waiting jig3))) (= (chill jig3) 5)
      (= (needed jig3 degrease) 8) (= (tolerated jig3 degrease) 40) (= (needed jig3 acid1) 30) (= (tolerated jig3 acid1) 45) (= (needed jig3 acid2) 30) (= (tolerated jig3 acid2) 45) (= (needed jig3 flux) 3) (= (tolerated jig3 flux) 10) (= (needed jig3 pot) 4) (= (tolerated jig3 pot) 7)
    (at 40 (wired jig4 entry)) (lorry-waiting jig4) (at 120 (not (lorry-waiting jig4))) (= (chill jig4) 7)
      (= (needed jig4 degrease) 8) (= (tolerated jig4 degrease) 40) (= (needed jig4 acid1) 18) (= (tolerated jig4 acid1) 27) (= (needed jig4 acid2) 18) (= (tolerated jig4 acid2) 27) (= (needed jig4 flux) 3) (= (tolerated jig4 flux) 10) (= (needed jig4 pot) 6) (= (tolerated jig4 pot) 9)
    (at 40 (wired jig5 entry)) (lorry-waiting jig5) (at 150 (not (lorry-waiting jig5))) (= (chill jig5) 9)
      (= (needed jig5 degrease) 8) (= (tolerated jig5 degrease) 40) (= (needed jig5 acid1) 24) (= (tolerated jig5 acid1) 36) (= (needed jig5 acid2) 24) (= (tolerated jig5 acid2) 36) (= (needed jig5 flux) 3) (= (tolerated jig5 flux) 10) (= (needed jig5 pot) 5) (= (tolerated jig5 pot) 8)
    (at 40 (wired jig6 entry)) (lorry-waiting jig6) (at 180 (not (lorry-waiting jig6))) (= (chill jig6) 7)
      (= (needed jig6 degrease) 8) (= (tolerated jig6 degrease) 40) (= (needed jig6 acid1) 30) (= (tolerated jig6 acid1) 45) (= (needed jig6 acid2) 30) (= (tolerated jig6 acid2) 45) (= (needed jig6 flux) 3) (= (tolerated jig6 flux) 10) (= (needed jig6 pot) 5) (= (tolerated jig6 pot) 8)
    (= (run entry degrease) 0.5) (= (run entry acid1) 0.75) (= (run entry acid2) 1) (= (run entry flux) 1.25) (= (run entry pot) 1.5) (= (run entry out) 1.75)
    (= (run degrease entry) 0.5) (= (run degrease acid1) 0.5) (= (run degrease acid2) 0.75) (= (run degrease flux) 1) (= (run degrease pot) 1.25) (= (run degrease out) 1.5)
    (= (run acid1 entry) 0.75) (= (run acid1 degrease) 0.5) (= (run acid1 acid2) 0.5) (= (run acid1 flux) 0.75) (= (run acid1 pot) 1) (= (run acid1 out) 1.25)
    (= (run acid2 entry) 1) (= (run acid2 degrease) 0.75) (= (run acid2 acid1) 0.5) (= (run acid2 flux) 0.5) (= (run acid2 pot) 0.75) (= (run acid2 out) 1)
    (= (run flux entry) 1.25) (= (run flux degrease) 1) (= (run flux acid1) 0.75) (= (run flux acid2) 0.5) (= (run flux pot) 0.5) (= (run flux out) 0.75)
    (= (run pot entry) 1.5) (= (run pot degrease) 1.25) (= (run pot acid1) 1) (= (run pot acid2) 0.75) (= (run pot flux) 0.5) (= (run pot out) 0.5)
    (= (run out entry) 1.75) (= (run out degrease) 1.5) (= (run out acid1) 1.25) (= (run out acid2) 1) (= (run out flux) 0.75) (= (run out pot) 0.5))
  (:goal (and
    (coated jig1) (coated jig2) (coated jig3) (coated jig4) (coated jig5) (coated jig6)))
  (:metric minimize (total-time)))
